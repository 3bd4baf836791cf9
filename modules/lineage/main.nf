include { readJson ; settings } from '../common'
include { WARD_TREE } from './ward_tree'
include { BRANCH_DMRS } from './branch_dmrs'
include { CELL_TYPE_DMRS } from './cell_type_dmrs'

// Emits each node of the tree, root first: its name and stem, its cells, and the stems of its daughters and types.
workflow TREE {
    take:
    study
    cells

    main:
    WARD_TREE(cells, settings(study, 'lineage tree'))

    emit:
    nodes = WARD_TREE.out.nodes.flatMap { path -> readJson(path) }
    results = WARD_TREE.out.results
}

workflow LINEAGE {
    take:
    study
    nodes
    pseudobulks

    main:
    pooled = nodes.map { node -> [node.stem, node.name] }.join(pseudobulks)
    by_stem = pooled.toList().filter { all -> all }.map { all -> all.collectEntries { stem, name, pool -> [stem, [name, pool]] } }

    sisters = nodes
        .filter { node -> node.daughters }
        .combine(by_stem)
        .map { node, pools -> [node.name, node.stem] + pools[node.daughters[0]] + pools[node.daughters[1]] }
    BRANCH_DMRS(sisters, settings(study, 'lineage dmr'))

    types = nodes.filter { node -> node.cells }.map { node -> node.stem }.join(pooled)
    everything = nodes.first().combine(by_stem).map { root, pools -> pools[root.stem][1] }
    CELL_TYPE_DMRS(types.combine(everything), settings(study, 'lineage specific'))

    emit:
    region_sets = BRANCH_DMRS.out.region_sets.mix(CELL_TYPE_DMRS.out.region_sets.map { row -> row.tail() })
    cell_types = pseudobulks.join(CELL_TYPE_DMRS.out.region_sets)
    results = BRANCH_DMRS.out.results.mix(CELL_TYPE_DMRS.out.results)
}
