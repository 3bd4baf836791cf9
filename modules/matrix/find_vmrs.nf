process FIND_VMRS {
    label 'matrix'
    label 'medium'

    input:
    path scans, stageAs: 'scan?.h5'
    path sizes, stageAs: 'sizes/*'
    tuple val(options), val(code)

    output:
    path 'results/matrix/vmrs.bed'

    script:
    """
    cisweave-matrix vmrs ${scans} --chrom-sizes ${sizes} --options ${options} --out results/matrix/vmrs.bed
    """

    stub:
    """
    mkdir -p results/matrix
    touch results/matrix/vmrs.bed
    """
}
