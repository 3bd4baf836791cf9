include { flag } from '../common'

process CLUSTER {
    label 'cells'
    label 'large'

    input:
    path counts
    path topics
    path blacklist, stageAs: 'blacklist/*'
    path markers, stageAs: 'markers/*'
    tuple val(options), val(code)

    output:
    tuple path('results/cells/embedding.h5mu'), path('results/cells/clusters.tsv'), emit: cells
    path 'results/**', emit: results

    script:
    """
    cisweave-cells cluster ${counts} ${flag('--topics', topics)} ${flag('--blacklist', blacklist)} \\
        ${flag('--markers', markers)} --options ${options} --out results/cells
    """

    stub:
    """
    mkdir -p results/cells
    touch results/cells/embedding.h5mu
    cp ${counts} results/cells/clusters.tsv
    """
}
