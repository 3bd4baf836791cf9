include { flag ; flags } from '../common'

process ENRICH {
    tag { id }
    label 'motifs'
    label 'large'

    input:
    tuple val(id), path(foreground, stageAs: 'foreground/*'), path(beds, stageAs: 'foreground/*')
    path background, stageAs: 'background/*'
    path genome, stageAs: 'genome/*'
    path motifs, stageAs: 'motifs?/*'
    val folder
    tuple val(options), val(code)

    output:
    path '*.tsv', emit: table
    path 'results/**', emit: sites

    script:
    """
    cisweave-motifs enrich ${foreground} ${flag('--background', background)} ${flag('--genome', genome)} \\
        ${flags('--motifs', motifs)} --sites results/${folder}/sites --options ${options} --out ${id}.tsv
    """

    stub:
    """
    mkdir -p results/${folder}/sites
    touch ${id}.tsv results/${folder}/sites/${id}.bed.gz
    """
}
