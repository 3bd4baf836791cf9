process MEASURE_GENOME {
    label 'study'
    label 'medium'

    input:
    path fasta, stageAs: 'genome/*'
    tuple val(options), val(code)

    output:
    path 'chrom.sizes'

    script:
    """
    cisweave-study sizes ${fasta} --out chrom.sizes
    """

    stub:
    """
    touch chrom.sizes
    """
}
