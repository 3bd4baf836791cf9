include { quote } from '../common'

process BRANCH_DMRS {
    tag { node }
    label 'lineage'
    label 'large'

    input:
    tuple val(node), val(stem), val(name_a), path(a, stageAs: 'a/*'), val(name_b), path(b, stageAs: 'b/*')
    tuple val(options), val(code)

    output:
    tuple path('results/lineage/nodes/*/region_sets/*.tsv'), path('results/lineage/nodes/*/region_sets/*.bed'), emit: region_sets
    path 'results/**', emit: results

    script:
    """
    cisweave-lineage dmr ${a} ${b} --name-a ${quote(name_a)} --name-b ${quote(name_b)} --node ${quote(node)} \\
        --options ${options} --out results/lineage/nodes/${stem}
    """

    stub:
    """
    mkdir -p results/lineage/nodes/${stem}/region_sets
    touch results/lineage/nodes/${stem}/region_sets/${stem}.{tsv,bed}
    """
}
