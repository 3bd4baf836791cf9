include { flags } from '../common'

process REFERENCE {
    tag { "chromosome ${chromosome}" }
    label 'heritability'
    label 'medium'

    input:
    tuple val(chromosome), path('panel.bed'), path('panel.bim'), path('panel.fam'), path(lists, stageAs: 'list?/*', arity: '0..*')
    tuple val(options), val(code)

    output:
    tuple val(chromosome), path('results/heritability/reference/*.snps.gz'), emit: snps
    path 'results/heritability/reference/*.frq.gz', emit: frequencies
    path 'results/heritability/reference/*.l2.*', optional: true, emit: weights

    script:
    """
    cisweave-heritability reference panel ${flags('--snps', lists)} --options ${options} \\
        --out results/heritability/reference/panel.${chromosome}
    """

    stub:
    """
    mkdir -p results/heritability/reference
    touch results/heritability/reference/panel.${chromosome}.{snps,frq}.gz
    """
}
