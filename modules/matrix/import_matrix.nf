include { flag } from '../common'

process IMPORT_MATRIX {
    label 'matrix'
    label 'large'

    input:
    tuple path(matrix, stageAs: 'matrix/*'), path(cells, stageAs: 'cells/*')
    path regions, stageAs: 'regions/*'
    tuple val(options), val(code)

    output:
    path 'results/matrix/atac.h5ad'

    script:
    """
    cisweave-matrix import ${matrix} --regions ${regions} ${flag('--cells', cells)} --out results/matrix/atac.h5ad
    """

    stub:
    """
    mkdir -p results/matrix
    touch results/matrix/atac.h5ad
    """
}
