process WARD_TREE {
    input:
    tuple path(embedding), path(cells)
    tuple val(options), val(code)

    output:
    path 'results/lineage/nodes.json', emit: nodes
    path 'results/**', emit: results

    script:
    """
    cisweave-lineage tree ${embedding} ${cells} --out results/lineage
    """
}
