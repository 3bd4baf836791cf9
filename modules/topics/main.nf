include { settings ; settingsIn ; stage ; studyFile } from '../common'
include { MODELS as SWEEP ; MODELS as REPLICATES } from './models'
include { SELECT } from './select'
include { CLUSTER_CELLS } from './cluster'
include { DESCRIBE_REGIONS } from './regions'
include { FIND_DARS } from './dars'
include { GENE_ACTIVITY } from './activity'
include { SIGNATURES } from './signatures'
include { GREAT } from './great'
include { PROJECT } from './project'
include { COMPARE } from './compare'

workflow TOPICS {
    take:
    study
    sizes
    matrices
    signatures

    main:
    by_assay = matrices.map { matrix -> [matrix.baseName, matrix] }
    // The largest models take longest, so they start first.
    sweep = by_assay.combine(study).flatMap { assay, matrix, s ->
        s.parameters.topics.counts.toUnique().sort().reverse().collect { count -> [[assay, count, s.parameters.seed], matrix] }
    }
    SELECT(SWEEP(study, sweep).groupTuple(), settings(study, 'topics select'))
    chosen = SELECT.out.chosen
    clustering = chosen.combine(study).multiMap { assay, model, s ->
        models: [assay, model]
        options: settingsIn(s, assay == 'atac' || s.parameters.atac.beta_values && assay == 'beta' ? 'topics cluster' : 'topics cluster methylomes')
    }
    CLUSTER_CELLS(clustering.models, clustering.options)

    again = SELECT.out.table.join(by_assay).combine(study).flatMap { assay, table, matrix, s ->
        def count = chosenCount(assay, table)
        (0..<s.parameters.topics.replicates).collect { step -> [[assay, count, (s.parameters.seed + step + 1L) % 2L ** 32], matrix] }
    }
    replicated = chosen.join(REPLICATES(study, again).groupTuple(), remainder: true).map { assay, model, more -> [assay, model, more ?: []] }
    genes = studyFile(study, 'genome', 'genes')
    DESCRIBE_REGIONS(replicated, genes, settings(study, 'topics regions'))

    // High methylation is no sign of activity.
    FIND_DARS(by_assay.join(CLUSTER_CELLS.out.cells).filter { row -> row[0] != 'beta' }, settings(study, 'topics dars'))
    accessible = CLUSTER_CELLS.out.model.filter { assay, _model -> assay != 'beta' }
    GENE_ACTIVITY(accessible, genes.filter { given -> given }, studyFile(study, 'topics', 'markers'), settings(study, 'topics activity'))
    SIGNATURES(chosen, signatures.flatten().collect(), settings(study, 'topics signatures'))

    sets_by_assay = DESCRIBE_REGIONS.out.region_sets.mix(FIND_DARS.out.region_sets)
    universes = DESCRIBE_REGIONS.out.regions
        .join(sets_by_assay.map { row -> [row[0], row.tail()] }.groupTuple())
        .map { assay, regions, sets -> [assay, regions, sets.flatten()] }
    GREAT(universes, genes, studyFile(study, 'topics', 'gene_sets').filter { given -> given }, sizes, settings(study, 'topics great'))

    reference = study.map { s -> s.parameters.topics }.filter { t -> t.reference }.map { t -> stage([t.reference, t.chain]) }
    PROJECT(ofAtac(by_assay), reference, settings(study, 'topics project'))
    COMPARE(ofAtac(chosen), reference, settings(study, 'topics compare'))

    emit:
    cells = ofAtac(CLUSTER_CELLS.out.cells)
    nome_model = chosen.filter { assay, _model -> assay == 'nome' }.map { _assay, model -> model }
    region_sets = sets_by_assay.map { row -> row.tail() }
    universes
    results = SELECT.out.results.mix(CLUSTER_CELLS.out.results, DESCRIBE_REGIONS.out.results, FIND_DARS.out.results, GENE_ACTIVITY.out, SIGNATURES.out, GREAT.out, PROJECT.out, COMPARE.out)
}

def ofAtac(files) {
    files.filter { assay, _file -> assay == 'atac' }.map { _assay, path -> path }
}

// Reads the chosen number of topics, and passes on any doubt about it.
def chosenCount(assay, table) {
    def row = table.splitCsv(header: true, sep: '\t').find { each -> each.selected == 'True' }
    if (row.note) {
        log.warn("Topics of ${assay}: ${row.note}")
    }
    row.topics as int
}
