include { settings ; studyFile } from '../common'
include { CLUSTER } from './cluster'
include { BRANCH_GENES } from './branches'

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

// Compares the genes of each node's daughters, where the cells have genes or RNA.
workflow GENES {
    take:
    study
    counts
    nodes

    main:
    has_genes = study.filter { s -> s.parameters.genome.genes || s.parameters.methylomes.rna || s.parameters.methylomes.counts }
    BRANCH_GENES(counts.combine(has_genes).map { path, _study -> path }, nodes, settings(study, 'cells branches'))

    emit:
    BRANCH_GENES.out
}
