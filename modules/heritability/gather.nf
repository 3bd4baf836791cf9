process GATHER {
    label 'heritability'
    label 'small'

    input:
    path tables, stageAs: 'tables/*'
    tuple val(options), val(code)

    output:
    path 'results/heritability/results.tsv'

    script:
    """
    cisweave-heritability gather tables/* --out results/heritability/results.tsv
    """

    stub:
    """
    mkdir -p results/heritability
    touch results/heritability/results.tsv
    """
}
