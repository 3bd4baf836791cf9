include { settings ; studyFile } from '../common'
include { ATAC_MATRIX as BINS } from '../matrix'
include { MODELS } from '../topics/models'
include { SELECT } from '../topics/select'
include { CLUSTER_CELLS } from '../topics/cluster'
include { TYPES } from '../groups/atac'
include { CALL_PEAKS } from '../groups/peaks'
include { CONSENSUS } from '../groups/consensus'

// Emits the peaks to count in. A study that has none gets them from a first pass: bins, clusters, and their consensus.
workflow PEAKS {
    take:
    study
    sizes
    samples

    main:
    lacking = samples.combine(study.filter { s -> !s.parameters.atac.regions }).map { row -> row.take(3) }
    BINS(study, sizes, lacking, [], 'bins')
    MODELS(study, BINS.out.matrix.combine(study).map { matrix, s -> [['bins', s.parameters.atac.bin_topics, s.parameters.seed], matrix] })
    SELECT(MODELS.out, settings(study, 'topics select'))
    CLUSTER_CELLS(SELECT.out.chosen, settings(study, 'topics cluster'))

    blacklist = studyFile(study, 'genome', 'blacklist')
    TYPES(study, lacking, CLUSTER_CELLS.out.cells.map { _assay, cells -> cells })
    CALL_PEAKS(TYPES.out, sizes, blacklist, 'peaks', settings(study, 'groups peaks'))
    CONSENSUS(CALL_PEAKS.out.peaks.collect(), sizes, blacklist, settings(study, 'groups consensus'))

    emit:
    peaks = studyFile(study, 'atac', 'regions').flatten().mix(CONSENSUS.out).collect()
    results = SELECT.out.results.mix(CLUSTER_CELLS.out.results, CONSENSUS.out)
}
