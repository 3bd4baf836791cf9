include { stableBatches } from '../batches'
include { batchOf ; settings ; stage } from '../common'
include { POOL_CELLS } from '../groups/pools'
include { SCAN_WINDOWS } from './scan_windows'
include { FIND_VMRS } from './find_vmrs'
include { COUNT_METHYLOMES } from './count_methylomes'
include { GATHER_COUNTS } from './gather_counts'
include { JOIN } from './join'

// Counts the cells in batches, unless the study brings its counts.
workflow METHYLOME_MATRIX {
    take:
    study
    sizes
    methylomes

    main:
    counted = methylomes.filter { s -> s.calls && !s.parameters.methylomes.counts }
    VMRS(study, sizes, counted.filter { s -> seeksVmrs(s) })
    references = study
        .map { s -> s.parameters }
        .map { p -> stage([p.genome.genes, p.methylomes.topic_regions, p.genome.blacklist]) }
    vmrs = VMRS.out.found.toList().map { found -> found ? found[0] : [[], []] }
    COUNT_METHYLOMES(counted.flatMap { s -> batchesOf(s) }, sizes, references, vmrs, settings(study, 'matrix allc'))

    parts = COUNT_METHYLOMES.out.counts.toList().map { files -> [files] }.combine(study).map { files, s ->
        def m = s.parameters.methylomes
        [files] + stage([m.counts, m.rna, m.cells, s.parameters.genome.genes])
    }
    GATHER_COUNTS(parts.filter { row -> row[0] || row[1] }, settings(study, 'matrix gather'))

    modelled = COUNT_METHYLOMES.out.modelled
        .flatten()
        .map { part -> [part.baseName, part] }
        .groupTuple()
        .combine(study)
        .map { name, files, s -> [name, files, stage(s.parameters.methylomes.cells), []] }
    JOIN(modelled, 'results/matrix', settings(study, 'matrix join'))

    emit:
    counts = GATHER_COUNTS.out
    matrices = JOIN.out
    results = GATHER_COUNTS.out.mix(JOIN.out, VMRS.out.results)
}

// Emits the variably methylated regions, with the pool of all cells that they are measured against.
workflow VMRS {
    take:
    study
    sizes
    methylomes

    main:
    POOL_CELLS(study, methylomes.map { s -> ['all', s.calls] }, 'everything', '--only CG')
    pooled = POOL_CELLS.out.pool.map { _stem, pool -> pool }
    SCAN_WINDOWS(methylomes.flatMap { s -> batchesOf(s) }.combine(pooled), sizes, settings(study, 'matrix scan'))
    FIND_VMRS(SCAN_WINDOWS.out.collect(), sizes, settings(study, 'matrix vmrs'))

    emit:
    found = FIND_VMRS.out.combine(pooled)
    results = FIND_VMRS.out
}

def batchesOf(study) {
    stableBatches('counts', study.calls, study.parameters.methylomes.batch_size).collect { cells -> batchOf(cells) }
}

def seeksVmrs(study) {
    def choice = study.parameters.methylomes.vmrs
    choice == null ? study.calls.every { cell -> cell.kind == 'bismark' } : choice
}
