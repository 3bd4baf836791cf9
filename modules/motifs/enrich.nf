include { flag } from '../common'

process ENRICH {
    tag { id }
    label 'motifs'
    label 'large'

    input:
    tuple val(id), path(foreground, stageAs: 'foreground/*'), path(beds, stageAs: 'foreground/*')
    path background, stageAs: 'background/*'
    path genome, stageAs: 'genome/*'
    path motifs, stageAs: 'motifs/*'
    tuple val(options), val(code)

    output:
    path '*.tsv'

    script:
    """
    cisweave-motifs enrich ${foreground} ${flag('--background', background)} ${flag('--genome', genome)} \\
        ${flag('--motifs', motifs)} --options ${options} --out ${id}.tsv
    """

    stub:
    """
    touch ${id}.tsv
    """
}
