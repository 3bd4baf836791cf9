include { flag } from '../common'

process PROJECT {
    label 'topics'
    label 'large'

    input:
    path matrix
    tuple path(reference, stageAs: 'reference/*'), path(chain, stageAs: 'chain/*')
    tuple val(options), val(code)

    output:
    path 'results/**'

    script:
    """
    cisweave-topics project ${matrix} --reference ${reference} ${flag('--chain', chain)} --options ${options} \\
        --out results/topics/reference
    """

    stub:
    """
    mkdir -p results/topics/reference
    touch results/topics/reference/projected.tsv
    """
}
