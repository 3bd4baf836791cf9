include { callsPeaks ; drawsTracks ; readJson ; settings ; studyFile } from '../common'
include { SPLIT } from './split'
include { CALL_PEAKS } from './peaks'
include { TRACK } from './track'

// Gives each ATAC cell type a track and, where peaks are called, its own.
workflow ATAC_GROUPS {
    take:
    study
    sizes
    samples
    cells

    main:
    TYPES(study, samples.combine(sizes.flatten()).map { row -> row.take(3) }, cells)
    TRACK(TYPES.out.combine(study.filter { s -> drawsTracks(s) }).map { row -> row.take(3) }, sizes, settings(study, 'groups track'))
    called = TYPES.out.combine(study.filter { s -> callsPeaks(s.parameters) }).map { row -> row.init() }
    CALL_PEAKS(called, sizes, studyFile(study, 'genome', 'blacklist'), 'results/groups/peaks', settings(study, 'groups peaks'))

    emit:
    region_sets = CALL_PEAKS.out.region_sets
    results = TRACK.out.mix(CALL_PEAKS.out.peaks, CALL_PEAKS.out.region_sets)
}

// Emits each cell type's name and stem, its fragments from every sample, and its number of cells.
workflow TYPES {
    take:
    study
    samples
    cells

    main:
    SPLIT(samples.combine(cells).map { sample, fragments, _mapping, table -> [sample, fragments, table] }, settings(study, 'groups split'))

    emit:
    SPLIT.out
        .flatMap { types, _files -> readJson(types).collect { type -> [type.name, type.stem, types.resolveSibling("${type.stem}.tsv.gz"), type.cells] } }
        .groupTuple(by: [0, 1])
        .map { name, stem, fragments, counts -> [name, stem, fragments, counts.sum()] }
}
