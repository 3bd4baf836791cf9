include { stableBatches } from '../batches'
include { settings } from '../common'
include { POOL as POOL_BATCH ; POOL as POOL_GROUP } from './pool'

// Pools each [stem, cells], large groups by way of batches.
workflow POOL_CELLS {
    take:
    study
    groups
    folder
    contexts

    main:
    batches = groups
        .combine(study)
        .map { stem, cells, s -> [stem, stableBatches("${folder}/${stem}", cells, s.parameters.methylomes.batch_size).collect { batch -> batch.file }] }
        .branch { _stem, files ->
            small: files.size() == 1
            large: true
        }
    POOL_BATCH(batches.large.transpose(), 'batches', contexts, settings(study, 'groups pool'))
    POOL_GROUP(batches.small.transpose().mix(POOL_BATCH.out.pool.groupTuple()), folder, contexts, settings(study, 'groups pool'))

    emit:
    pool = POOL_GROUP.out.pool
    files = POOL_GROUP.out.files
}
