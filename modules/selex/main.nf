include { settings ; studyFile } from '../common'
include { ENRICH as ENRICH_SITES } from '../motifs/enrich'
include { GATHER as GATHER_SITES } from '../motifs/gather'
include { REGULATORS as SITE_REGULATORS } from '../motifs/regulators'
include { MEASURE } from './measure'
include { RANK } from './rank'

workflow SELEX {
    take:
    study
    site_sets
    genes
    cell_types

    main:
    wanted = study.filter { s -> s.parameters.selex.motifs }
    genome = studyFile(study, 'genome', 'fasta')
    motifs = studyFile(study, 'selex', 'motifs')
    calls = studyFile(study, 'selex', 'calls')

    sites = site_sets.combine(wanted).map { manifest, beds, _study -> [manifest.baseName, manifest, beds] }
    ENRICH_SITES(sites, [], genome, motifs, 'selex', settings(study, 'motifs enrich sites'))
    GATHER_SITES(ENRICH_SITES.out.table.collect(), 'selex', settings(study, 'motifs gather'))
    SITE_REGULATORS(GATHER_SITES.out, genes.toList(), [], calls, 'selex', settings(study, 'motifs regulators sites'))

    treated = cell_types.combine(wanted.filter { s -> s.parameters.methylomes.nome }).map { row -> row.init() }
    MEASURE(treated, genome, motifs, settings(study, 'selex measure'))
    RANK(MEASURE.out.collect(), calls, settings(study, 'selex rank'))

    emit:
    regulators = SITE_REGULATORS.out
    ranking = RANK.out
    results = RANK.out.mix(ENRICH_SITES.out.sites, GATHER_SITES.out, SITE_REGULATORS.out)
}
