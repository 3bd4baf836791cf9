include { settings ; sorted ; stage } from '../common'
include { given } from './prefixes'
include { SCORES } from './scores'
include { MUNGE } from './munge'
include { OVERLAPS } from './overlaps'
include { REGRESS } from './regress'
include { GATHER } from './gather'

workflow HERITABILITY {
    take:
    study
    region_sets
    atac_peaks

    main:
    SCORES(study, region_sets, atac_peaks)

    weights = study.flatMap { s -> s.references.panel ? [] : s.references.weights }.map { each -> stage(each.files[0]) }
    traits = study.flatMap { s -> s.rows['heritability.traits'] }.map { row -> [row.name, row.stem, row.n ?: '', row.columns, stage(row.address)] }
    MUNGE(traits, sorted(SCORES.out.snps.mix(weights)), settings(study, 'heritability munge'))

    frequencies = SCORES.out.frequencies.combine(study.filter { s -> !s.references.frequencies }).map { file, _s -> file }
    OVERLAPS(
        study.filter { s -> s.references.panel || s.references.frequencies }.map { s -> given(s, ['frequencies', 'baseline', 'annotations'], true) },
        sorted(SCORES.out.scores.mix(SCORES.out.annotations, frequencies)),
        settings(study, 'heritability overlaps'),
    )
    REGRESS(
        MUNGE.out.sumstats,
        study.map { s -> given(s, ['weights', 'baseline', 'annotations'], false) },
        sorted(SCORES.out.scores.mix(SCORES.out.weights)),
        SCORES.out.manifest.toList(),
        OVERLAPS.out.toList(),
        settings(study, 'heritability regress'),
    )
    GATHER(REGRESS.out.tests.collect(), REGRESS.out.totals.collect(), settings(study, 'heritability gather'))

    emit:
    tests = GATHER.out.tests
    results = GATHER.out.tests.mix(
        GATHER.out.totals,
        REGRESS.out.results,
        OVERLAPS.out,
        MUNGE.out.sumstats.map { row -> row.last() },
        MUNGE.out.logs,
        SCORES.out.results,
    ).flatten()
}
