include { stableBatches } from '../batches'
include { settings ; stage } from '../common'
include { MAKE_FRAGMENTS } from './fragments'

// Emits each ATAC sample: its name and stem, its fragments files, and its mapping rates if it came as BAM.
workflow READS {
    take:
    study

    main:
    batches = study
        .flatMap { s -> s.rows['atac.samples'].findAll { row -> row.kind == 'bam' }.groupBy { row -> row.name }.collectMany { _name, rows -> batchesOf(rows, s) } }
    MAKE_FRAGMENTS(batches, settings(study, 'reads fragments'))

    made = MAKE_FRAGMENTS.out
        .groupTuple()
        .map { sample, fragments, mapping -> [sample, fragments.toSorted { path -> path.name }, mapping] }
    given = study
        .flatMap { s -> s.rows['atac.samples'].findAll { row -> row.kind == 'fragments' } }
        .map { row -> [[row.name, row.stem], [stage(row.address)], []] }

    emit:
    samples = given.mix(made)
    results = MAKE_FRAGMENTS.out.map { row -> row.tail() }
}

// A barcoded BAM is one task. The BAMs of single cells go in batches.
def batchesOf(rows, study) {
    def sample = rows[0]
    def cells = rows.collect { row -> row + [stem: groovy.json.JsonOutput.toJson(row.barcode)] }
    stableBatches("reads.${sample.stem}", cells, study.parameters.methylomes.batch_size)
        .withIndex()
        .collect { batch, number ->
            def stem = sample.barcode ? "${sample.stem}.${number + 1}".toString() : sample.stem
            [[sample.name, sample.stem], stem, batch.collect { row -> [row.barcode, row.address] }, batch.collect { row -> stage(row.address) }]
        }
}
