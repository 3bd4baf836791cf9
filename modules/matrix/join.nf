include { flag } from '../common'

process JOIN {
    tag { name }
    label 'matrix'
    label 'large'

    input:
    tuple val(name), path(parts, stageAs: 'part?.h5ad'), path(sheet, stageAs: 'sheet/*'), path(cells, stageAs: 'cells/*')
    val folder
    tuple val(options), val(code)

    output:
    path "${folder}/*.h5ad"

    script:
    """
    cisweave-matrix join ${parts} --sheet ${sheet} ${flag('--cells', cells)} --out ${folder}/${name}.h5ad
    """

    stub:
    """
    mkdir -p ${folder}
    sort ${parts} > ${folder}/${name}.h5ad
    """
}
