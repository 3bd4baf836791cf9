include { flag ; flags } from '../common'

process GATHER_COUNTS {
    label 'matrix'
    label 'large'

    input:
    tuple path(parts, stageAs: 'part?.h5mu'), path(given, stageAs: 'given?/*'), path(rna, stageAs: 'rna?/*'), path(sheet, stageAs: 'sheet/*'), path(genes, stageAs: 'genes/*')
    tuple val(options), val(code)

    output:
    path 'results/matrix/counts.h5mu'

    script:
    """
    cisweave-matrix gather ${parts} ${given} ${flags('--rna', rna)} ${flag('--sheet', sheet)} ${flag('--genes', genes)} \\
        --options ${options} --out results/matrix/counts.h5mu
    """

    stub:
    """
    mkdir -p results/matrix
    sort /dev/null ${parts} > results/matrix/counts.h5mu
    """
}
