include { settings } from '../common'
include { FIT ; FIT as FIT_2 ; FIT as FIT_3 ; FIT as FIT_4 } from './fit'

// Fits each [job, matrix], and emits [assay, model]. A long fit pauses at a checkpoint, which is its task's output, so
// that a lost machine or a stopped run costs only the leg under way. Each leg does at least a quarter of the sweeps.
workflow MODELS {
    take:
    study
    jobs

    main:
    options = settings(study, 'topics fit')
    FIT(jobs.map { job, matrix -> [job, matrix, []] }, options)
    FIT_2(jobs.join(FIT.out.checkpoint), options)
    FIT_3(jobs.join(FIT_2.out.checkpoint), options)
    FIT_4(jobs.join(FIT_3.out.checkpoint), options)

    emit:
    FIT.out.model.mix(FIT_2.out.model, FIT_3.out.model, FIT_4.out.model).map { job, model -> [job[0], model] }
}
