process SCAN_WINDOWS {
    tag { "from ${cells[0][0]}" }
    label 'matrix'
    label 'medium'

    input:
    tuple val(cells), path(allc, stageAs: 'cell?/*'), path(pooled)
    path sizes, stageAs: 'sizes/*'
    tuple val(options), val(code)

    output:
    path 'windows.h5'

    script:
    """
    cisweave-matrix scan ${allc} --pooled ${pooled} --chrom-sizes ${sizes} --options ${options} --out windows.h5
    """

    stub:
    """
    touch windows.h5
    """
}
