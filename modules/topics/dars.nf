include { folderOf } from '../common'

process FIND_DARS {
    tag { assay }
    label 'topics'
    label 'medium'

    input:
    tuple val(assay), path(matrix), path(cells)
    tuple val(options), val(code)

    output:
    tuple val(assay), path('results/**/dar_sets/*.tsv'), path('results/**/dar_sets/*.bed'), emit: region_sets
    path 'results/**', emit: results

    script:
    """
    cisweave-topics dars ${matrix} ${cells} --assay ${assay} --options ${options} --out ${folderOf('topics', assay)}
    """

    stub:
    """
    mkdir -p ${folderOf('topics', assay)}/dar_sets
    touch ${folderOf('topics', assay)}/dar_sets/${assay}_dars.{tsv,bed}
    """
}
