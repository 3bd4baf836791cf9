// What comes before the stage that a test is about.
include { findSoftware } from '../../../modules/software'
include { STUDY } from '../../../modules/study'
include { READS } from '../../../modules/reads'
include { METHYLOMES } from '../../../modules/reads/methylomes'
include { PEAKS } from '../../../modules/peaks'
include { MATRIX } from '../../../modules/matrix'
include { METHYLOME_MATRIX } from '../../../modules/matrix/methylomes'
include { GROUPS } from '../../../modules/groups'
include { typesIn } from '../../../modules/lineage'

workflow CHECKED {
    take:
    parameters

    main:
    STUDY(channel.value([parameters.findAll { name, _value -> name != 'nf_test_output' }, '']), findSoftware(parameters.registry))
    METHYLOMES(STUDY.out.study)

    emit:
    study = STUDY.out.study
    sizes = STUDY.out.sizes
    region_sets = STUDY.out.region_sets
    methylomes = METHYLOMES.out
    nodes = channel.of(file("${parameters.study_dir}/nodes.json"))
    types = channel.fromList(typesIn(file("${parameters.study_dir}/nodes.json")))
}

workflow COUNTED {
    take:
    parameters

    main:
    CHECKED(parameters)
    READS(CHECKED.out.study)
    PEAKS(CHECKED.out.study, CHECKED.out.sizes, READS.out.samples)
    MATRIX(CHECKED.out.study, CHECKED.out.sizes, READS.out.samples, PEAKS.out.peaks)
    METHYLOME_MATRIX(CHECKED.out.study, CHECKED.out.sizes, CHECKED.out.methylomes)

    emit:
    study = CHECKED.out.study
    modelled = MATRIX.out.matrices
    counts = METHYLOME_MATRIX.out.counts
}

workflow POOLED {
    take:
    parameters

    main:
    CHECKED(parameters)
    GROUPS(CHECKED.out.study, CHECKED.out.sizes, CHECKED.out.methylomes, CHECKED.out.types)

    emit:
    study = CHECKED.out.study
    sizes = CHECKED.out.sizes
    methylomes = CHECKED.out.methylomes
    nodes = CHECKED.out.nodes
    pseudobulks = GROUPS.out.pseudobulks
}
