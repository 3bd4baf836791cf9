include { settings } from '../common'
include { FIT } from './fit'
include { SELECT } from './select'

workflow TOPICS {
    take:
    study
    matrices

    main:
    // The largest models take longest, so they start first.
    counts = study.flatMap { s -> s.parameters.topics.counts.toUnique().sort().reverse() }
    FIT(matrices.map { matrix -> [matrix.baseName, matrix] }.combine(counts), settings(study, 'topics fit'))
    SELECT(FIT.out.groupTuple(), settings(study, 'topics select'))

    emit:
    region_sets = SELECT.out.region_sets
    results = SELECT.out.results
}
