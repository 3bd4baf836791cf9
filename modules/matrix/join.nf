process JOIN {
    tag { name }

    input:
    tuple val(name), path(parts, stageAs: 'part?.h5ad'), path(sheet, stageAs: 'sheet/*')
    tuple val(options), val(code)

    output:
    path 'results/matrix/*.h5ad'

    script:
    """
    cisweave-matrix join ${parts} --sheet ${sheet} --out results/matrix/${name}.h5ad
    """
}
