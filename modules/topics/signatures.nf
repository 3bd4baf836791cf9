include { folderOf } from '../common'

process SIGNATURES {
    tag { assay }
    label 'topics'
    label 'medium'

    input:
    tuple val(assay), path(chosen)
    path sets, stageAs: 'sets/*'
    tuple val(options), val(code)

    output:
    path 'results/**'

    script:
    """
    cisweave-topics signatures ${chosen} sets/*.tsv --assay ${assay} --out ${folderOf('topics', assay)}
    """

    stub:
    """
    mkdir -p ${folderOf('topics', assay)}
    touch ${folderOf('topics', assay)}/signatures_in_topics.tsv
    """
}
