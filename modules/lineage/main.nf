include { readJson ; settings ; stage ; studyFile } from '../common'
include { POOL_CELLS as POOL_REPLICATES } from '../groups/pools'
include { BUILD_TREE } from './build_tree'
include { SPLIT_CPGS } from './split_cpgs'
include { TEST_CPGS } from './test_cpgs'
include { CALL_DMRS } from './call_dmrs'

// Emits nodes.json, and each type of the single cells: its name and stem, its cells, and its samples.
workflow TREE {
    take:
    study
    cells

    main:
    bulk_alone = study
        .map { s -> s.parameters }
        .filter { p -> p.lineage.bulk && !p.methylomes.cells && !p.methylomes.counts }
        .map { _parameters -> [[], []] }
    BUILD_TREE(
        cells.mix(bulk_alone),
        studyFile(study, 'lineage', 'classes'),
        studyFile(study, 'lineage', 'tree'),
        studyFile(study, 'lineage', 'bulk'),
        settings(study, 'lineage tree'),
    )

    emit:
    nodes = BUILD_TREE.out.nodes
    types = BUILD_TREE.out.nodes.flatMap { path -> typesIn(path) }
    results = BUILD_TREE.out.results
}

// Each sample's CpGs are split by chromosome, each part is tested for every comparison, and each comparison is gathered.
workflow LINEAGE {
    take:
    study
    sizes
    methylomes
    nodes
    pseudobulks

    main:
    replicates = nodes
        .flatMap { path -> typesIn(path).collectMany { type -> type.samples } }
        .combine(methylomes.filter { s -> s.calls && s.parameters.lineage.replicate })
        .map { sample, s ->
            def names = sample.cells.toSet()
            [sample.stem, s.calls.findAll { cell -> cell.name in names }]
        }
    POOL_REPLICATES(study, replicates, 'replicates', '--only CG')
    whole = pseudobulks.combine(study.filter { s -> !s.parameters.lineage.replicate }).map { row -> row.init() }
    pools = whole.mix(POOL_REPLICATES.out.pool).map { stem, pool -> [stem, pool, []] }
    bulk = study
        .flatMap { s -> s.rows['lineage.bulk'] }
        .combine(sizes.map { given -> [given] })
        .map { row, given -> ['bulk.' + row.stem, stage(row.address), given] }
    SPLIT_CPGS(pools.mix(bulk), settings(study, 'lineage split'))

    parts = SPLIT_CPGS.out.parts.flatten().map { part -> [part.parent.name, part] }.groupTuple()
    TEST_CPGS(parts, SPLIT_CPGS.out.depth.collect(), nodes.collect(), settings(study, 'lineage test'))
    comparisons = TEST_CPGS.out.flatten().map { part -> [(part.parent.name == 'nodes' ? 'nodes/' : '') + part.baseName, part] }
    CALL_DMRS(comparisons.groupTuple(), settings(study, 'lineage call'))
    CALL_DMRS.out.summary.subscribe { _summary, groups -> warnOfUntested(groups) }

    // Each folder holds one manifest and its BED files.
    region_sets = CALL_DMRS.out.region_sets
        .flatMap { files -> files.groupBy { each -> each.parent }.values() }
        .map { files -> [files.find { each -> each.extension == 'tsv' }, files.findAll { each -> each.extension == 'bed' }] }
    of_types = region_sets.filter { manifest, _beds -> manifest.parent.name != 'region_sets' }

    emit:
    region_sets
    site_sets = CALL_DMRS.out.site_sets
    cell_types = pseudobulks.join(of_types.map { manifest, beds -> [manifest.parent.name, manifest, beds] })
    summaries = CALL_DMRS.out.summary.map { summary, _groups -> summary }
    results = CALL_DMRS.out.results
}

def typesIn(nodes) {
    readJson(nodes).collect { node -> node + [cells: node.samples.collectMany { sample -> sample.cells }] }.findAll { node -> node.cells }
}

def warnOfUntested(groups) {
    groups.splitCsv(header: true, sep: '\t').findAll { row -> row.note }.each { row ->
        log.warn("DMRs of ${groups.parent.name}: ${row.group} is not tested, for ${row.note}.")
    }
}
