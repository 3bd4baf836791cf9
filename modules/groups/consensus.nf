include { flag } from '../common'

process CONSENSUS {
    label 'groups'
    label 'medium'

    input:
    path peaks, stageAs: 'peaks/*'
    path sizes, stageAs: 'sizes/*'
    path blacklist, stageAs: 'blacklist/*'
    tuple val(options), val(code)

    output:
    path 'results/groups/consensus_peaks.bed'

    script:
    """
    cisweave-groups consensus peaks/* --chrom-sizes ${sizes} ${flag('--blacklist', blacklist)} --options ${options} \\
        --out results/groups/consensus_peaks.bed
    """

    stub:
    """
    mkdir -p results/groups
    touch results/groups/consensus_peaks.bed
    """
}
