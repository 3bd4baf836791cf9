include { callsNomePeaks ; drawsTracks ; settings ; studyFile } from '../common'
include { POOL_CELLS } from './pools'
include { POOL as THIN } from './pool'
include { LEVELS } from './levels'
include { OPEN_CHROMATIN } from './open_chromatin'

// Pools cells into their types, with tracks and peaks.
workflow GROUPS {
    take:
    study
    sizes
    methylomes
    types

    main:
    members = types.combine(methylomes.filter { s -> s.calls }).map { type, s ->
        def names = type.cells.toSet()
        [type.stem, s.calls.findAll { cell -> cell.name in names }]
    }
    POOL_CELLS(study, members, 'results/groups', '')
    names = types.map { type -> [type.stem, type.name] }
    drawn = names.join(POOL_CELLS.out.pool).combine(study.filter { s -> drawsTracks(s) }).map { row -> row.init() }
    LEVELS(drawn, sizes, settings(study, 'groups levels'))

    // Most of a pool is CH, which no later step reads.
    THIN(POOL_CELLS.out.pool, 'types', study.map { s -> s.parameters.methylomes.nome ? '--only CG --only GCY' : '--only CG' }, settings(study, 'groups pool'))
    counts = types.map { type -> [type.stem, type.cells.size()] }
    opened = names.join(THIN.out.pool).join(counts).combine(study.filter { s -> callsNomePeaks(s.parameters) }).map { row -> row.init() }
    OPEN_CHROMATIN(opened, sizes, studyFile(study, 'genome', 'blacklist'), settings(study, 'groups open'))

    emit:
    pseudobulks = THIN.out.pool
    region_sets = OPEN_CHROMATIN.out.region_sets
    results = POOL_CELLS.out.files.mix(LEVELS.out, OPEN_CHROMATIN.out.peaks, OPEN_CHROMATIN.out.region_sets)
}
