process CLUSTER {
    label 'cells'
    label 'large'

    input:
    path bins
    tuple val(options), val(code)

    output:
    tuple path('results/cells/embedding.h5ad'), path('results/cells/clusters.tsv'), emit: cells
    path 'results/**', emit: results

    script:
    """
    cisweave-cells cluster ${bins} --options ${options} --out results/cells
    """

    stub:
    """
    mkdir -p results/cells
    touch results/cells/embedding.h5ad
    cp ${bins} results/cells/clusters.tsv
    """
}
