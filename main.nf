#!/usr/bin/env nextflow

include { STUDY } from './modules/study'
include { MATRIX } from './modules/matrix'
include { TOPICS } from './modules/topics'
include { CELLS } from './modules/cells'
include { GROUPS } from './modules/groups'
include { TREE ; LINEAGE } from './modules/lineage'
include { MOTIFS } from './modules/motifs'
include { SELEX } from './modules/selex'
include { HERITABILITY } from './modules/heritability'
include { clearStaleResults } from './modules/results'

// Each stage runs when the study has its inputs.
workflow CISWEAVE {
    take:
    parameters

    main:
    STUDY(parameters)
    study = STUDY.out.study

    MATRIX(study, STUDY.out.sizes)
    TOPICS(study, MATRIX.out.accessibility)
    CELLS(study, MATRIX.out.methylation)
    TREE(study, CELLS.out.cells)
    GROUPS(study, TREE.out.nodes)
    LINEAGE(study, TREE.out.nodes, GROUPS.out.pseudobulks)

    region_sets = STUDY.out.region_sets.mix(TOPICS.out.region_sets, LINEAGE.out.region_sets)
    MOTIFS(study, region_sets)
    SELEX(study, LINEAGE.out.cell_types)
    HERITABILITY(study, region_sets)

    emit:
    inputs = STUDY.out.inputs
    results = STUDY.out.results.mix(
        MATRIX.out.results,
        TOPICS.out.results,
        CELLS.out.results,
        TREE.out.results,
        GROUPS.out.results,
        LINEAGE.out.results,
        MOTIFS.out,
        SELEX.out,
        HERITABILITY.out,
    )
}

workflow {
    if (params.help.toString() == 'true') {
        println(file("${projectDir}/conf/help.txt").text)
        return
    }
    CISWEAVE(params)
    workflow.onComplete = clearStaleResults(file(params.outdir.toString()), CISWEAVE.out.results, CISWEAVE.out.inputs)
}
