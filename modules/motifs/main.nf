include { settings ; stage ; studyFile } from '../common'
include { ENRICH } from './enrich'
include { GATHER } from './gather'

workflow MOTIFS {
    take:
    study
    region_sets

    main:
    regions = region_sets
        .combine(study.filter { s -> s.parameters.genome.fasta })
        .map { manifest, beds, _study -> [manifest.baseName, manifest, beds] }
    sequences = study
        .filter { s -> s.parameters.motifs.sequences }
        .map { s -> ['sequences', stage(s.parameters.motifs.sequences), []] }
    ENRICH(
        regions.mix(sequences),
        studyFile(study, 'motifs', 'background'),
        studyFile(study, 'genome', 'fasta'),
        studyFile(study, 'motifs', 'file'),
        settings(study, 'motifs enrich'),
    )
    GATHER(ENRICH.out.collect(), settings(study, 'motifs gather'))

    emit:
    GATHER.out
}
