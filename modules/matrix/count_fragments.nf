include { flag ; flags ; quote } from '../common'

// `sample` is its name and stem. With no regions, it counts bins.
process COUNT_FRAGMENTS {
    tag { sample[0] }
    label 'matrix'
    label 'large'

    input:
    tuple val(sample), path(fragments, stageAs: 'fragments/*'), path(mapping, stageAs: 'mapping/*')
    path regions, stageAs: 'regions/*'
    path sizes, stageAs: 'sizes/*'
    tuple path(blacklist, stageAs: 'blacklist/*'), path(tss, stageAs: 'tss/*'), path(cells, stageAs: 'cells/*')
    tuple val(options), val(code)

    output:
    path 'atac.h5ad', emit: counts
    path 'results/**', emit: results, optional: true

    script:
    """
    cisweave-matrix atac ${flags('--fragments', fragments)} ${flags('--mapping', mapping)} --sample ${quote(sample[0])} \\
        ${flag('--regions', regions)} ${flag('--chrom-sizes', sizes)} ${flag('--blacklist', blacklist)} \\
        ${flag('--tss', tss)} ${flag('--cells', cells)} --options ${options} \\
        --qc ${regions ? 'results/matrix/qc/' + sample[1] : 'qc'} --out atac.h5ad
    """

    stub:
    """
    touch atac.h5ad
    """
}
