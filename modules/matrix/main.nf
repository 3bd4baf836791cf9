include { settings ; stage ; studyFile } from '../common'
include { COUNT_FRAGMENTS } from './count_fragments'
include { IMPORT_MATRIX } from './import_matrix'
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
    matrices = IMPORT_MATRIX.out.mix(ATAC_MATRIX.out.matrix)

    emit:
    matrices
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
