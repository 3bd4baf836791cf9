#!/usr/bin/env nextflow

include { SIMULATED_STUDY } from './modules/simulate'
include { STUDY ; parameterFile } from './modules/study'
include { READS } from './modules/reads'
include { METHYLOMES } from './modules/reads/methylomes'
include { PEAKS } from './modules/peaks'
include { MATRIX } from './modules/matrix'
include { METHYLOME_MATRIX } from './modules/matrix/methylomes'
include { TOPICS } from './modules/topics'
include { CELLS ; GENES } from './modules/cells'
include { GROUPS } from './modules/groups'
include { ATAC_GROUPS } from './modules/groups/atac'
include { TREE ; LINEAGE } from './modules/lineage'
include { MOTIFS } from './modules/motifs'
include { SELEX } from './modules/selex'
include { HERITABILITY } from './modules/heritability'
include { REPORT } from './modules/report'
include { finishResults } from './modules/results'
include { findSoftware } from './modules/software'

// Each stage runs when the study has its inputs.
workflow CISWEAVE {
    take:
    given
    software

    main:
    STUDY(given, software)
    study = STUDY.out.study
    sizes = STUDY.out.sizes

    READS(study)
    PEAKS(study, sizes, READS.out.samples)
    MATRIX(study, sizes, READS.out.samples, PEAKS.out.peaks)
    METHYLOMES(study)
    METHYLOME_MATRIX(study, sizes, METHYLOMES.out)
    TOPICS(study, sizes, MATRIX.out.matrices.mix(METHYLOME_MATRIX.out.matrices), STUDY.out.region_sets)
    ATAC_GROUPS(study, sizes, READS.out.samples, TOPICS.out.cells)
    CELLS(study, METHYLOME_MATRIX.out.counts, TOPICS.out.nome_model)
    TREE(study, CELLS.out.cells)
    GROUPS(study, sizes, METHYLOMES.out, TREE.out.types)
    LINEAGE(study, sizes, METHYLOMES.out, TREE.out.nodes, GROUPS.out.pseudobulks)
    GENES(study, METHYLOME_MATRIX.out.counts, TREE.out.nodes)

    region_sets = STUDY.out.region_sets.mix(TOPICS.out.region_sets, ATAC_GROUPS.out.region_sets, GROUPS.out.region_sets, LINEAGE.out.region_sets)
    MOTIFS(study, region_sets, TOPICS.out.universes, GENES.out)
    SELEX(study, LINEAGE.out.site_sets, GENES.out, LINEAGE.out.cell_types)
    HERITABILITY(study, region_sets, PEAKS.out.peaks)
    REPORT(study, TREE.out.nodes, LINEAGE.out.summaries, MOTIFS.out.regulators, SELEX.out.regulators, SELEX.out.ranking, HERITABILITY.out.tests)

    emit:
    inputs = STUDY.out.inputs
    results = STUDY.out.results.mix(
        READS.out.results,
        PEAKS.out.results,
        MATRIX.out.results,
        METHYLOME_MATRIX.out.results,
        TOPICS.out.results,
        ATAC_GROUPS.out.results,
        CELLS.out.results,
        TREE.out.results,
        GROUPS.out.results,
        LINEAGE.out.results,
        GENES.out,
        MOTIFS.out.results,
        SELEX.out.results,
        HERITABILITY.out.results,
        REPORT.out,
    )
}

workflow {
    if (params.help.toString() == 'true') {
        println(file("${projectDir}/conf/help.txt").text)
        return
    }
    software = findSoftware(params.registry)
    address = parameterFile(workflow.commandLine)
    if (!address && 'test' in workflow.profile.tokenize(',')) {
        SIMULATED_STUDY(params, software)
        CISWEAVE(SIMULATED_STUDY.out.given, software)
        results = CISWEAVE.out.results.mix(SIMULATED_STUDY.out.results)
    }
    else {
        CISWEAVE(channel.value([params, address]), software)
        results = CISWEAVE.out.results
    }
    workflow.onComplete = finishResults(params.outdir.toString(), results, CISWEAVE.out.inputs, software)
}
