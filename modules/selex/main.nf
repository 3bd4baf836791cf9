include { settings ; studyFile } from '../common'
include { MEASURE } from './measure'
include { RANK } from './rank'

workflow SELEX {
    take:
    study
    cell_types

    main:
    MEASURE(
        cell_types.combine(study.filter { s -> s.parameters.selex.motifs }).map { row -> row.init() },
        studyFile(study, 'genome', 'fasta'),
        studyFile(study, 'selex', 'motifs'),
        settings(study, 'selex measure'),
    )
    RANK(MEASURE.out.collect(), studyFile(study, 'selex', 'calls'), settings(study, 'selex rank'))

    emit:
    RANK.out
}
