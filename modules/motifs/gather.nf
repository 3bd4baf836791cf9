process GATHER {
    label 'motifs'
    label 'small'

    input:
    path tables, stageAs: 'tables/*'
    tuple val(options), val(code)

    output:
    path 'results/motifs/enrichment.tsv'

    script:
    """
    cisweave-motifs gather tables/* --out results/motifs/enrichment.tsv
    """

    stub:
    """
    mkdir -p results/motifs
    touch results/motifs/enrichment.tsv
    """
}
