include { flag } from '../common'

process COMPARE {
    label 'topics'
    label 'medium'

    input:
    path chosen
    tuple path(reference, stageAs: 'reference/*'), path(chain, stageAs: 'chain/*')
    tuple val(options), val(code)

    output:
    path 'results/**'

    script:
    """
    cisweave-topics compare ${chosen} --reference ${reference} ${flag('--chain', chain)} --options ${options} \\
        --out results/topics/reference/topics.tsv
    """

    stub:
    """
    mkdir -p results/topics/reference
    touch results/topics/reference/topics.tsv
    """
}
