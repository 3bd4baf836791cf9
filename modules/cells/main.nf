include { settings } from '../common'
include { CLUSTER } from './cluster'

workflow CELLS {
    take:
    study
    bins

    main:
    CLUSTER(bins, settings(study, 'cells cluster'))

    emit:
    cells = CLUSTER.out.cells
    results = CLUSTER.out.results
}
