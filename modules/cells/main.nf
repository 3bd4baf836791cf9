include { settings ; studyFile } from '../common'
include { CLUSTER } from './cluster'

workflow CELLS {
    take:
    study
    counts
    nome_model

    main:
    // Only a study that asks for the topics waits for them.
    choice = study.map { s -> s.parameters.cells.accessibility }
    topics = choice.filter { way -> way != 'topics' }.map { _way -> [] }
        .mix(nome_model.combine(choice.filter { way -> way == 'topics' }).map { model, _way -> model })
    CLUSTER(counts, topics, studyFile(study, 'genome', 'blacklist'), studyFile(study, 'cells', 'markers'), settings(study, 'cells cluster'))

    emit:
    cells = CLUSTER.out.cells
    results = CLUSTER.out.results
}
