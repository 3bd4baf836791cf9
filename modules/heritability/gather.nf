process GATHER {
    label 'heritability'
    label 'small'

    input:
    path tests, stageAs: 'tests/*'
    path totals, stageAs: 'totals/*'
    tuple val(options), val(code)

    output:
    path 'results/heritability/results.tsv', emit: tests
    path 'results/heritability/traits.tsv', emit: totals

    script:
    """
    cisweave-heritability gather tests/* --out results/heritability/results.tsv
    cisweave-heritability gather totals/* --out results/heritability/traits.tsv
    """

    stub:
    """
    mkdir -p results/heritability
    touch results/heritability/{results,traits}.tsv
    """
}
