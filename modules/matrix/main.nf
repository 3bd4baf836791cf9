include { stableBatches } from '../batches'
include { settings ; stage ; studyFile } from '../common'
include { COUNT_FRAGMENTS } from './count_fragments'
include { IMPORT_MATRIX } from './import_matrix'
include { COUNT_METHYLOMES } from './count_methylomes'
include { JOIN } from './join'

workflow MATRIX {
    take:
    study
    sizes
    samples
    peaks

    main:
    ATAC_MATRIX(study, sizes, samples, peaks, 'results/matrix')

    existing = study
        .map { s -> s.parameters.atac }
        .filter { atac -> atac.matrix }
        .map { atac -> [atac.beta_values ? 'beta' : 'atac'] + stage([atac.matrix, atac.regions, atac.cells]) }
    IMPORT_MATRIX(existing, studyFile(study, 'genome', 'blacklist'), settings(study, 'matrix import'))

    batches = study
        .flatMap { s -> stableBatches('counts', s.rows['methylomes.cells'], s.parameters.methylomes.batch_size) }
        .map { rows -> [rows.collect { row -> [row.name, row.address] }, rows.collect { row -> stage(row.address) }] }
    references = study
        .map { s -> s.parameters }
        .map { p -> stage([p.genome.genes, p.methylomes.topic_regions, p.genome.blacklist]) }
    COUNT_METHYLOMES(batches, sizes, references, settings(study, 'matrix allc'))

    parts = COUNT_METHYLOMES.out
        .flatten()
        .map { part -> [part.baseName, part] }
        .groupTuple()
        .combine(study)
        .map { name, files, s -> [name, files, stage(s.sheets['methylomes.cells']), []] }
    JOIN(parts, 'results/matrix', settings(study, 'matrix join'))
    matrices = JOIN.out.mix(IMPORT_MATRIX.out, ATAC_MATRIX.out.matrix)

    emit:
    modelled = matrices.filter { matrix -> matrix.baseName in ['atac', 'nome', 'beta'] }
    methylation = matrices.filter { matrix -> matrix.baseName == 'bins' }
    results = matrices.mix(ATAC_MATRIX.out.results)
}

// Counts every sample in the peaks or, with none, in bins.
workflow ATAC_MATRIX {
    take:
    study
    sizes
    samples
    peaks
    folder

    main:
    references = study
        .map { s -> s.parameters }
        .map { p -> stage([p.genome.blacklist, p.genome.tss ?: p.genome.genes, p.atac.cells]) }
    COUNT_FRAGMENTS(samples, peaks, sizes, references, settings(study, 'matrix atac'))

    parts = COUNT_FRAGMENTS.out.counts
        .map { part -> ['atac', part] }
        .groupTuple()
        .combine(study)
        .map { name, files, s -> [name, files, stage(s.sheets['atac.samples']), stage(s.parameters.atac.cells)] }
    JOIN(parts, folder, settings(study, 'matrix join'))

    emit:
    matrix = JOIN.out
    results = COUNT_FRAGMENTS.out.results
}
