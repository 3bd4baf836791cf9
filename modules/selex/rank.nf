include { flag } from '../common'

process RANK {
    label 'selex'
    label 'small'

    input:
    path tables, stageAs: 'tables/*'
    path calls, stageAs: 'calls/*'
    tuple val(options), val(code)

    output:
    path 'results/**'

    script:
    """
    cisweave-selex rank tables/* ${flag('--calls', calls)} --options ${options} --out results/selex
    """

    stub:
    """
    mkdir -p results/selex
    touch results/selex/ranking.tsv
    """
}
