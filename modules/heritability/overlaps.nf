include { computed } from './prefixes'

process OVERLAPS {
    label 'heritability'
    label 'large'

    input:
    tuple val(prefixes), path(frequencies, stageAs: 'frequencies/*'), path(baseline, stageAs: 'baseline/*'), path(annotations, stageAs: 'annotations/*')
    path own, stageAs: 'own/*', arity: '0..*'
    tuple val(options), val(code)

    output:
    path 'results/heritability/ld_scores/overlaps.tsv'

    script:
    """
    cisweave-heritability overlaps ${prefixes} ${computed(own)} --options ${options} \\
        --out results/heritability/ld_scores/overlaps.tsv
    """

    stub:
    """
    mkdir -p results/heritability/ld_scores
    touch results/heritability/ld_scores/overlaps.tsv
    """
}
