include { flag } from '../common'

process IMPORT_MATRIX {
    label 'matrix'
    label 'large'

    input:
    tuple val(name), path(matrix, stageAs: 'matrix/*'), path(regions, stageAs: 'regions/*'), path(cells, stageAs: 'cells/*')
    path blacklist, stageAs: 'blacklist/*'
    tuple val(options), val(code)

    output:
    path 'results/matrix/*.h5ad'

    script:
    """
    cisweave-matrix import ${matrix} ${flag('--regions', regions)} ${flag('--cells', cells)} \\
        ${flag('--blacklist', blacklist)} --options ${options} --out results/matrix/${name}.h5ad
    """

    stub:
    """
    mkdir -p results/matrix
    touch results/matrix/${name}.h5ad
    """
}
