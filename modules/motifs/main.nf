include { settings ; stage ; studyFile } from '../common'
include { ENRICH } from './enrich'
include { GATHER } from './gather'
include { REGULATORS } from './regulators'
include { CISTARGET } from './target'
include { CONTRAST } from './contrast'

workflow MOTIFS {
    take:
    study
    region_sets
    universes
    genes

    main:
    genome = studyFile(study, 'genome', 'fasta')
    motifs = studyFile(study, 'motifs', 'file')
    regions = region_sets
        .combine(study.filter { s -> s.parameters.genome.fasta })
        .map { manifest, beds, _study -> [manifest.baseName, manifest, beds] }
    sequences = study
        .filter { s -> s.parameters.motifs.sequences }
        .map { s -> ['sequences', stage(s.parameters.motifs.sequences), []] }
    ENRICH(regions.mix(sequences), studyFile(study, 'motifs', 'background'), genome, motifs, 'motifs', settings(study, 'motifs enrich'))
    GATHER(ENRICH.out.table.collect(), 'motifs', settings(study, 'motifs gather'))

    has_tree = study.filter { s -> s.parameters.genome.fasta && (s.rows['methylomes.cells'] || s.parameters.lineage.tree) }
    REGULATORS(
        GATHER.out.combine(has_tree).map { table, _study -> table },
        genes.toList(),
        studyFile(study, 'motifs', 'factors'),
        studyFile(study, 'selex', 'calls'),
        'motifs',
        settings(study, 'motifs regulators'),
    )

    CISTARGET(universes, genome.filter { given -> given }, motifs, settings(study, 'motifs target'))
    CONTRAST(universes, genome.filter { given -> given }, motifs, settings(study, 'motifs contrast'))

    emit:
    regulators = REGULATORS.out
    results = GATHER.out.mix(ENRICH.out.sites, REGULATORS.out, CISTARGET.out, CONTRAST.out)
}
