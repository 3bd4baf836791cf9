include { flags } from '../common'

process MEASURE {
    tag { stem }
    label 'selex'
    label 'large'

    input:
    tuple val(stem), path(pseudobulk), path(manifest, stageAs: 'dmrs/*'), path(beds, stageAs: 'dmrs/*')
    path genome, stageAs: 'genome/*'
    path motifs, stageAs: 'motifs?/*'
    tuple val(options), val(code)

    output:
    path "measured/${stem}"

    script:
    """
    cisweave-selex measure ${pseudobulk} ${manifest} --genome ${genome} ${flags('--motifs', motifs)} --options ${options} \\
        --out measured/${stem}
    """

    stub:
    """
    mkdir -p measured/${stem}
    """
}
