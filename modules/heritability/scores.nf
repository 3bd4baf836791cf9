include { settings ; sorted ; stage ; studyFile } from '../common'
include { REFERENCE } from './reference'
include { PREPARE_SETS } from './sets'
include { ANNOTATE } from './annotate'
include { LD_SCORES } from './ld_scores'

// What is computed from the panel: the regression's SNPs, and LD scores of the region sets and of any baseline.
workflow SCORES {
    take:
    study
    region_sets
    atac_peaks

    main:
    panel = study.flatMap { s -> s.references.panel }.map { each -> [each.chromosome] + stage(each.files) }
    REFERENCE(panel.combine(study).map { row -> row.init() + [lists(row.last(), ['weights', 'snps', 'baseline'], row[0])] }, settings(study, 'heritability reference'))

    with_panel = study.filter { s -> s.references.panel }
    wanted = region_sets.combine(with_panel)
    adult = studyFile(study, 'heritability', 'adult_peaks').flatten().mix(atac_peaks.flatten().combine(study.filter { s -> !s.parameters.heritability.adult_peaks }).map { peaks, _s -> peaks })
    PREPARE_SETS(
        sorted(wanted.map { row -> row[0] }).filter { files -> files },
        wanted.map { row -> row[1] }.flatten().toList(),
        adult.toList(),
        studyFile(study, 'heritability', 'fetal_peaks'),
        studyFile(study, 'heritability', 'chain'),
        settings(study, 'heritability sets'),
    )

    baseline = with_panel
        .map { s -> s.parameters.heritability }
        .filter { own -> own.baseline_regions || !own.baseline }
        .map { own -> ['baseline', stage(own.baseline_regions), []] }
    ANNOTATE(
        PREPARE_SETS.out.sets.map { manifest, beds -> ['region_sets', [manifest], beds] }.mix(baseline),
        study.map { s -> [s.references.panel[0]?.name, s.references.panel*.chromosome, stage(s.references.panel.collect { each -> each.files[1] })] },
        settings(study, 'heritability annotate'),
    )
    marked = ANNOTATE.out.flatMap { name, files -> files.collect { each -> [each.name.tokenize('.')[1].toInteger(), name, each] } }
    // ldsc itself can only join scores that are of the very SNPs of its baseline.
    scored = REFERENCE.out.snps.combine(study).map { chromosome, snps, s -> [chromosome, lists(s, ['baseline'], chromosome) ?: snps] }
    LD_SCORES(marked.combine(panel.join(scored), by: 0), settings(study, 'heritability ldscore'))

    chosen = REFERENCE.out.snps.map { _chromosome, file -> file }
    annotated = marked.map { row -> row.last() }

    emit:
    snps = chosen
    frequencies = REFERENCE.out.frequencies
    weights = REFERENCE.out.weights
    manifest = PREPARE_SETS.out.sets.map { sets, _beds -> sets }
    annotations = annotated
    scores = LD_SCORES.out
    results = LD_SCORES.out.mix(annotated, chosen, REFERENCE.out.frequencies, REFERENCE.out.weights, PREPARE_SETS.out.sets, PREPARE_SETS.out.losses)
}

// One chromosome's files that list SNPs.
def lists(study, kinds, chromosome) {
    stage(kinds.collectMany { kind -> study.references[kind].findAll { each -> each.chromosome == chromosome } }.collect { each -> each.files[0] })
}
