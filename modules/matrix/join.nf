process JOIN {
    tag { name }
    label 'matrix'
    label 'large'

    input:
    tuple val(name), path(parts, stageAs: 'part?.h5ad'), path(sheet, stageAs: 'sheet/*')
    tuple val(options), val(code)

    output:
    path 'results/matrix/*.h5ad'

    script:
    """
    cisweave-matrix join ${parts} --sheet ${sheet} --out results/matrix/${name}.h5ad
    """

    stub:
    """
    mkdir -p results/matrix
    sort ${parts} > results/matrix/${name}.h5ad
    """
}
