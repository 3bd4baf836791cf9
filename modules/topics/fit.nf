process FIT {
    tag { "${assay}, ${topics} topics" }
    label 'topics'
    label 'medium'

    input:
    tuple val(assay), path(matrix), val(topics)
    tuple val(options), val(code)

    output:
    tuple val(assay), path('model_*.h5ad')

    script:
    """
    cisweave-topics fit ${matrix} --topics ${topics} --options ${options} --out model_${topics}.h5ad
    """

    stub:
    """
    touch model_${topics}.h5ad
    """
}
