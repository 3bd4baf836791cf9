include { quote } from '../common'

process CELL_TYPE_DMRS {
    tag { name }
    label 'lineage'
    label 'large'

    input:
    tuple val(stem), val(name), path(pseudobulk, stageAs: 'own/*'), path(everything, stageAs: 'all/*')
    tuple val(options), val(code)

    output:
    tuple val(stem), path('results/lineage/*/*/region_sets/*.tsv'), path('results/lineage/*/*/region_sets/*.bed'), emit: region_sets
    path 'results/**', emit: results

    script:
    """
    cisweave-lineage specific ${pseudobulk} ${everything} --name ${quote(name)} --options ${options} \\
        --out results/lineage/cell_types/${stem}
    """

    stub:
    """
    mkdir -p results/lineage/cell_types/${stem}/region_sets
    touch results/lineage/cell_types/${stem}/region_sets/${stem}.{tsv,bed}
    """
}
