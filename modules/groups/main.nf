include { stableBatches } from '../batches'
include { settings ; stage } from '../common'
include { POOL as POOL_BATCH ; POOL as POOL_CELL_TYPE ; POOL as POOL_NODE } from './pool'

// Pools cells into their types, large types by way of batches, and the types into their ancestors.
workflow GROUPS {
    take:
    study
    nodes

    main:
    options = settings(study, 'groups pool')
    types = nodes
        .filter { node -> node.cells }
        .combine(study)
        .map { node, s ->
            def members = node.cells.toSet()
            def rows = s.rows['methylomes.cells'].findAll { row -> row.name in members }
            def batches = stableBatches("pools.${node.stem}", rows, s.parameters.methylomes.batch_size)
            [node.stem, batches.collect { batch -> batch.collect { row -> stage(row.address) } }]
        }
        .branch { _stem, batches ->
            small: batches.size() == 1
            large: true
        }
    POOL_BATCH(types.large.transpose(), 'batches', '--no-index', options)
    POOL_CELL_TYPE(types.small.transpose().mix(POOL_BATCH.out.pool.groupTuple()), 'results/groups', '', options)

    ancestors = nodes
        .filter { node -> node.daughters }
        .flatMap { node -> node.cell_types.collect { type -> [type, node.stem] } }
        .combine(POOL_CELL_TYPE.out.pool, by: 0)
        .map { _type, ancestor, pool -> [ancestor, pool] }
    POOL_NODE(ancestors.groupTuple(), 'nodes', '--no-index --no-nome', options)

    emit:
    pseudobulks = POOL_CELL_TYPE.out.pool.mix(POOL_NODE.out.pool)
    results = POOL_CELL_TYPE.out.files
}
