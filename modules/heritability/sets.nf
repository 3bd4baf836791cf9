include { flag ; flags } from '../common'

process PREPARE_SETS {
    label 'heritability'
    label 'large'

    input:
    path manifests, stageAs: 'regions/*'
    path beds, stageAs: 'regions/*'
    path adult, stageAs: 'adult?/*', arity: '0..*'
    path fetal, stageAs: 'fetal?/*', arity: '0..*'
    path chain, stageAs: 'chain/*'
    tuple val(options), val(code)

    output:
    tuple path('results/heritability/region_sets/sets.tsv'), path('results/heritability/region_sets/*.bed'), emit: sets
    path 'results/heritability/region_sets/lifting.tsv', optional: true, emit: losses

    script:
    """
    cisweave-heritability sets ${manifests} ${flags('--adult-peaks', adult)} ${flags('--fetal-peaks', fetal)} \\
        ${flag('--chain', chain)} --options ${options} --out results/heritability/region_sets
    """

    stub:
    """
    mkdir -p results/heritability/region_sets
    touch results/heritability/region_sets/{sets.tsv,set.bed}
    """
}
