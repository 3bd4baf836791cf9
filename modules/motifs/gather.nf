process GATHER {
    label 'motifs'
    label 'small'

    input:
    path tables, stageAs: 'tables/*'
    val folder
    tuple val(options), val(code)

    output:
    path "results/${folder}/enrichment.tsv"

    script:
    """
    cisweave-motifs gather tables/* --out results/${folder}/enrichment.tsv
    """

    stub:
    """
    mkdir -p results/${folder}
    touch results/${folder}/enrichment.tsv
    """
}
