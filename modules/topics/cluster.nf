include { folderOf } from '../common'

process CLUSTER_CELLS {
    tag { assay }
    label 'topics'
    label 'medium'

    input:
    tuple val(assay), path(chosen)
    tuple val(options), val(code)

    output:
    tuple val(assay), path('results/**/model.h5ad'), emit: model
    tuple val(assay), path('results/**/clusters.tsv'), emit: cells
    path 'results/**', emit: results

    script:
    """
    cisweave-topics cluster ${chosen} --assay ${assay} --options ${options} --out ${folderOf('topics', assay)}
    """

    stub:
    """
    mkdir -p ${folderOf('topics', assay)}
    touch ${folderOf('topics', assay)}/{model.h5ad,clusters.tsv}
    """
}
