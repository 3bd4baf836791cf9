process GATHER {
    input:
    path tables, stageAs: 'tables/*'
    tuple val(options), val(code)

    output:
    path 'results/heritability/results.tsv'

    script:
    """
    cisweave-heritability gather tables/* --out results/heritability/results.tsv
    """
}
