include { flags ; quote } from '../common'

process ANNOTATE {
    tag { name }
    label 'heritability'
    label 'large'

    input:
    tuple val(name), path(regions, stageAs: 'regions/*', arity: '0..*'), path(listed_beds, stageAs: 'regions/*')
    tuple val(prefix), val(chromosomes), path(bims, stageAs: 'panel/*')
    tuple val(options), val(code)

    output:
    tuple val(name), path('results/heritability/ld_scores/*', arity: '1..*')

    script:
    """
    cisweave-heritability annotate ${quote("panel/${prefix}")} ${flags('--regions', regions)} --options ${options} \\
        --out results/heritability/ld_scores/${name}.
    """

    stub:
    """
    mkdir -p results/heritability/ld_scores
    touch ${chromosomes.collect { each -> "results/heritability/ld_scores/${name}.${each}.annot.gz" }.join(' ')}
    """
}
