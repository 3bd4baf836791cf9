include { stableBatches } from '../batches'
include { settings ; stage ; studyFile } from '../common'
include { CONVERT_BISMARK } from './bismark'

// Emits the study with `calls`: the rows of its methylome sheet, each with an ALLC `file`.
workflow METHYLOMES {
    take:
    study

    main:
    batches = study
        .flatMap { s ->
            s.rows['methylomes.cells']
                .findAll { row -> row.kind == 'bismark' }
                .groupBy { row -> row.gpc ? 'gpc' : row.nome ? 'nome' : 'cpg' }
                .collectMany { kind, rows -> stableBatches("bismark.${kind}", rows, s.parameters.methylomes.batch_size) }
        }
        .map { rows -> [rows.collect { row -> [row.stem, row.address, row.gpc] }, rows[0].nome, stage(rows.address), stage(rows.gpc.findAll())] }
    CONVERT_BISMARK(batches, studyFile(study, 'genome', 'fasta'), settings(study, 'reads bismark'))
    made = CONVERT_BISMARK.out.flatten().toList().map { files -> files.collectEntries { allc -> [allc.name, allc] } }

    emit:
    study.combine(made).map { s, files ->
        s + [calls: s.rows['methylomes.cells'].collect { row -> row + [file: files[row.stem + '.allc.tsv.gz'] ?: stage(row.address)] }]
    }
}
