include { settings ; stage ; studyFile } from '../common'
include { ENRICH } from './enrich'
include { GATHER } from './gather'
include { CISTARGET } from './target'
include { CONTRAST } from './contrast'

workflow MOTIFS {
    take:
    study
    region_sets
    universes

    main:
    genome = studyFile(study, 'genome', 'fasta')
    motifs = studyFile(study, 'motifs', 'file')
    regions = region_sets
        .combine(study.filter { s -> s.parameters.genome.fasta })
        .map { manifest, beds, _study -> [manifest.baseName, manifest, beds] }
    sequences = study
        .filter { s -> s.parameters.motifs.sequences }
        .map { s -> ['sequences', stage(s.parameters.motifs.sequences), []] }
    ENRICH(regions.mix(sequences), studyFile(study, 'motifs', 'background'), genome, motifs, settings(study, 'motifs enrich'))
    GATHER(ENRICH.out.collect(), settings(study, 'motifs gather'))

    CISTARGET(universes, genome.filter { given -> given }, motifs, settings(study, 'motifs target'))
    CONTRAST(universes, genome.filter { given -> given }, motifs, settings(study, 'motifs contrast'))

    emit:
    GATHER.out.mix(CISTARGET.out, CONTRAST.out)
}
