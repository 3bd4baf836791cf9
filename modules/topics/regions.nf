include { flag ; folderOf } from '../common'

process DESCRIBE_REGIONS {
    tag { assay }
    label 'topics'
    label 'medium'

    input:
    tuple val(assay), path(chosen), path(replicates)
    path genes, stageAs: 'genes/*'
    tuple val(options), val(code)

    output:
    tuple val(assay), path('results/**/region_sets/*.tsv'), path('results/**/region_sets/*.bed'), emit: region_sets
    tuple val(assay), path('results/**/regions.bed'), emit: regions
    path 'results/**', emit: results

    script:
    """
    cisweave-topics regions ${chosen} ${replicates} ${flag('--genes', genes)} --assay ${assay} \\
        --options ${options} --out ${folderOf('topics', assay)}
    """

    stub:
    """
    mkdir -p ${folderOf('topics', assay)}/region_sets
    touch ${folderOf('topics', assay)}/{regions.bed,region_sets/${assay}_topics.{tsv,bed}}
    """
}
