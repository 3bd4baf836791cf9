include { quote } from '../common'

process COUNT_FRAGMENTS {
    tag { sample }
    label 'matrix'
    label 'large'

    input:
    tuple val(sample), path(fragments, stageAs: 'fragments/*')
    path regions, stageAs: 'regions/*'
    tuple val(options), val(code)

    output:
    path 'atac.h5ad'

    script:
    """
    cisweave-matrix atac --fragments ${fragments} --regions ${regions} --sample ${quote(sample)} \\
        --options ${options} --out atac.h5ad
    """

    stub:
    """
    touch atac.h5ad
    """
}
