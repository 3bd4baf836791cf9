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

    main:
    regions = studyFile(study, 'atac', 'regions')
    samples = study.flatMap { s -> s.rows['atac.samples'] }.map { row -> [row.name, stage(row.address)] }
    COUNT_FRAGMENTS(samples, regions, settings(study, 'matrix atac'))

    existing = study.map { s -> s.parameters.atac }.filter { atac -> atac.matrix }
    IMPORT_MATRIX(existing.map { atac -> stage([atac.matrix, atac.cells]) }, regions, settings(study, 'matrix import'))

    batches = study
        .flatMap { s -> stableBatches('counts', s.rows['methylomes.cells'], s.parameters.methylomes.batch_size) }
        .map { rows -> [rows.collect { row -> [row.name, row.address] }, rows.collect { row -> stage(row.address) }] }
    COUNT_METHYLOMES(batches, sizes, studyFile(study, 'genome', 'genes'), settings(study, 'matrix allc'))

    parts = COUNT_FRAGMENTS.out
        .mix(COUNT_METHYLOMES.out.flatten())
        .map { part -> [part.baseName, part] }
        .groupTuple()
        .combine(study)
        .map { name, files, s -> [name, files, stage(s.sheets[name == 'atac' ? 'atac.samples' : 'methylomes.cells'])] }
    JOIN(parts, settings(study, 'matrix join'))
    matrices = JOIN.out.mix(IMPORT_MATRIX.out)

    emit:
    accessibility = matrices.filter { matrix -> matrix.baseName in ['atac', 'nome'] }
    methylation = matrices.filter { matrix -> matrix.baseName == 'bins' }
    results = matrices
}
