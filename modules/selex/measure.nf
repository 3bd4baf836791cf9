process MEASURE {
    tag { stem }
    label 'selex'
    label 'large'

    input:
    tuple val(stem), path(pseudobulk), path(manifest, stageAs: 'dmrs/*'), path(beds, stageAs: 'dmrs/*')
    path genome, stageAs: 'genome/*'
    path motifs, stageAs: 'motifs/*'
    tuple val(options), val(code)

    output:
    path '*.tsv'

    script:
    """
    cisweave-selex measure ${pseudobulk} ${manifest} --genome ${genome} --motifs ${motifs} --options ${options} \\
        --out ${stem}.tsv
    """

    stub:
    """
    touch ${stem}.tsv
    """
}
