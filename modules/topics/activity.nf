include { flag ; folderOf } from '../common'

process GENE_ACTIVITY {
    tag { assay }
    label 'topics'
    label 'medium'

    input:
    tuple val(assay), path(model)
    path genes, stageAs: 'genes/*'
    path markers, stageAs: 'markers/*'
    tuple val(options), val(code)

    output:
    path 'results/**'

    script:
    """
    cisweave-topics activity ${model} --genes ${genes} ${flag('--markers', markers)} --options ${options} \\
        --out ${folderOf('topics', assay)}
    """

    stub:
    """
    mkdir -p ${folderOf('topics', assay)}
    touch ${folderOf('topics', assay)}/gene_activity.h5ad
    """
}
