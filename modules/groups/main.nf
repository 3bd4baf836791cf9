include { callsNomePeaks ; settings ; studyFile } from '../common'
include { POOL_CELLS } from './pools'
include { POOL as THIN ; POOL as POOL_NODE } from './pool'
include { LEVELS } from './levels'
include { OPEN_CHROMATIN } from './open_chromatin'

// Pools cells into their types, with tracks and peaks, and the types into their ancestors.
workflow GROUPS {
    take:
    study
    sizes
    methylomes
    nodes

    main:
    types = nodes.filter { node -> node.cells }
    members = types.combine(methylomes.filter { s -> s.calls }).map { node, s ->
        def names = node.cells.toSet()
        [node.stem, s.calls.findAll { cell -> cell.name in names }]
    }
    POOL_CELLS(study, members, 'results/groups', '')
    names = types.map { node -> [node.stem, node.name] }
    LEVELS(names.join(POOL_CELLS.out.pool), sizes, settings(study, 'groups levels'))

    // Most of a pool is CH, which no later step reads.
    options = settings(study, 'groups pool')
    THIN(POOL_CELLS.out.pool, 'types', study.map { s -> s.parameters.methylomes.nome ? '--only CG --only GCY' : '--only CG' }, options)
    opened = names.join(THIN.out.pool).combine(study.filter { s -> callsNomePeaks(s.parameters) }).map { row -> row.init() }
    OPEN_CHROMATIN(opened, sizes, studyFile(study, 'genome', 'blacklist'), settings(study, 'groups open'))

    ancestors = nodes
        .filter { node -> node.daughters }
        .flatMap { node -> node.cell_types.collect { type -> [type, node.stem] } }
        .combine(THIN.out.pool, by: 0)
        .map { _type, ancestor, pool -> [ancestor, pool] }
    POOL_NODE(ancestors.groupTuple(), 'nodes', '--only CG', options)

    emit:
    pseudobulks = THIN.out.pool.mix(POOL_NODE.out.pool)
    region_sets = OPEN_CHROMATIN.out.region_sets
    results = POOL_CELLS.out.files.mix(LEVELS.out, OPEN_CHROMATIN.out.peaks, OPEN_CHROMATIN.out.region_sets)
}
