include { flag } from '../common'

process REGULATORS {
    label 'motifs'
    label 'medium'

    input:
    path enrichment
    path genes
    path factors, stageAs: 'factors/*'
    path calls, stageAs: 'calls/*'
    val folder
    tuple val(options), val(code)

    output:
    path "results/${folder}/regulators.tsv"

    script:
    """
    cisweave-motifs regulators ${enrichment} ${flag('--genes', genes)} ${flag('--factors', factors)} \\
        ${flag('--calls', calls)} --options ${options} --out results/${folder}/regulators.tsv
    """

    stub:
    """
    mkdir -p results/${folder}
    touch results/${folder}/regulators.tsv
    """
}
