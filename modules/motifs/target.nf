include { flag ; folderOf } from '../common'

process CISTARGET {
    tag { assay }
    label 'motifs'
    label 'large'

    input:
    tuple val(assay), path(regions), path(sets, stageAs: 'sets/*')
    path genome, stageAs: 'genome/*'
    path motifs, stageAs: 'motifs/*'
    tuple val(options), val(code)

    output:
    path 'results/**'

    script:
    """
    cisweave-motifs target sets/*.tsv --regions ${regions} --genome ${genome} ${flag('--motifs', motifs)} \\
        --options ${options} --out ${folderOf('motifs', assay)}
    """

    stub:
    """
    mkdir -p ${folderOf('motifs', assay)}
    touch ${folderOf('motifs', assay)}/cistarget.tsv
    """
}
