process POOL {
    tag { stem }
    label 'groups'
    label 'large'

    input:
    tuple val(stem), path(allc, stageAs: 'part?/*')
    val folder
    val contexts
    tuple val(options), val(code)

    output:
    tuple val(stem), path("${folder}/*.gz"), emit: pool
    path "${folder}/*", emit: files

    script:
    """
    cisweave-groups pool ${allc} ${contexts} ${folder.startsWith('results/') ? '' : '--no-index'} --out ${folder}/${stem}.allc.tsv.gz
    """

    stub:
    """
    mkdir -p ${folder}
    touch ${folder}/${stem}.allc.tsv.gz
    """
}
