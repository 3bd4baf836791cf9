process TEST_CPGS {
    tag { part }
    label 'lineage'
    label 'large'

    input:
    tuple val(part), path(cpgs, stageAs: 'cpgs/*')
    path depths, stageAs: 'depths/*'
    path nodes
    tuple val(options), val(code)

    output:
    path 'tested/**.npz'

    script:
    """
    cisweave-lineage test ${nodes} cpgs --depths depths --options ${options} --out tested
    """

    stub:
    """
    mkdir -p tested/nodes
    touch tested/cell_types.npz tested/nodes/node1.npz
    """
}
