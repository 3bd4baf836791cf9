include { quote ; settings ; stage ; studyFile } from '../common'
include { MUNGE } from './munge'
include { LD_SCORES ; LD_SCORES as BASELINE_LD_SCORES } from './ld_scores'
include { REGRESS } from './regress'
include { GATHER } from './gather'

workflow HERITABILITY {
    take:
    study
    region_sets

    main:
    traits = study.flatMap { s -> s.rows['heritability.traits'] }
    MUNGE(traits.map { row -> [row.name, row.stem, row.n ?: '', stage(row.address)] }, settings(study, 'heritability munge'))

    chromosomes = study
        .flatMap { s -> [s.references.panel, s.references.weights].transpose() }
        .map { panel, weights -> [panel.chromosome] + stage(panel.files + weights.files) }
    manifests = region_sets.map { manifest, _beds -> manifest }.toSortedList { a, b -> a.name <=> b.name }
    beds = region_sets.map { _manifest, files -> files }.flatten().toList()
    baseline_beds = studyFile(study, 'heritability', 'baseline_regions')
    window = settings(study, 'heritability ldscore')
    LD_SCORES('region_sets', chromosomes, manifests.filter { files -> files }, beds, window)
    BASELINE_LD_SCORES('baseline', chromosomes, baseline_beds.filter { files -> files }, [], window)

    scores = LD_SCORES.out.mix(BASELINE_LD_SCORES.out).flatten()
    REGRESS(
        MUNGE.out,
        scores.toList(),
        study.map { s -> ['weights', 'baseline', 'annotations'].collect { kind -> stage(s.references[kind].collectMany { each -> each.files }) } },
        study.map { s -> prefixFlags(s.references) },
        manifests,
        settings(study, 'heritability regress'),
    )
    GATHER(REGRESS.out.collect(), settings(study, 'heritability gather'))

    emit:
    GATHER.out.mix(scores, MUNGE.out.map { row -> row.last() })
}

// Names each of the user's prefixes as it is staged: in a folder named after its flag.
def prefixFlags(references) {
    ['weights', 'baseline', 'annotations']
        .collectMany { kind -> references[kind].collect { each -> "--${kind} ${quote(kind + '/' + each.name)}".toString() } }
        .unique()
        .join(' ')
}
