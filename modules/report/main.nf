include { settings } from '../common'
include { DRAW } from './draw'

workflow REPORT {
    take:
    study
    nodes
    summaries
    regulators
    site_regulators
    ranking
    heritability

    main:
    figures = nodes
        .combine(summaries.toList().map { files -> [files] })
        .map { tree, files -> ['tree', tree, files, 'lineage'] }
        .mix(
            regulators.map { table -> ['regulators', table, [], 'motifs/regulators'] },
            site_regulators.map { table -> ['regulators', table, [], 'selex/regulators'] },
            ranking.map { tables -> ['selex', tables, [], 'selex'] },
            heritability.map { table -> ['heritability', table, [], 'heritability'] },
        )
    DRAW(figures, settings(study, 'report'))

    emit:
    DRAW.out
}
