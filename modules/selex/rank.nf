include { flag } from '../common'

process RANK {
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
}
