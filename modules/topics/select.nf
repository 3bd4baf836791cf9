include { folderOf } from '../common'

process SELECT {
    tag { assay }
    label 'topics'
    label 'medium'

    input:
    tuple val(assay), path(models)
    tuple val(options), val(code)

    output:
    tuple val(assay), path('chosen.h5ad'), emit: chosen
    tuple val(assay), path('results/**/model_selection.tsv'), emit: table
    path 'results/**', emit: results

    script:
    """
    cisweave-topics select ${models} --options ${options} --out ${folderOf('topics', assay)}
    mv ${folderOf('topics', assay)}/chosen.h5ad .
    """

    stub:
    """
    mkdir -p ${folderOf('topics', assay)}
    touch chosen.h5ad
    printf 'topics\\tselected\\n2\\tTrue\\n' > ${folderOf('topics', assay)}/model_selection.tsv
    """
}
