process POOL {
    tag { stem }
    label 'groups'
    label 'large'

    input:
    tuple val(stem), path(allc, stageAs: 'part?/*')
    val folder
    val flags
    tuple val(options), val(code)

    output:
    tuple val(stem), path("${folder}/*.gz"), emit: pool
    path "${folder}/*", emit: files

    script:
    """
    cisweave-groups pool ${allc} ${flags} --options ${options} --out ${folder}/${stem}.allc.tsv.gz
    """

    stub:
    """
    mkdir -p ${folder}
    touch ${folder}/${stem}.allc.tsv.gz
    """
}
