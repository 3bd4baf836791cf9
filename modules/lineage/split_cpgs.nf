include { flag } from '../common'

process SPLIT_CPGS {
    tag { stem }
    label 'lineage'
    label 'medium'

    input:
    tuple val(stem), path(allc, stageAs: 'allc/*'), path(sizes, stageAs: 'sizes/*')
    tuple val(options), val(code)

    output:
    path 'cpgs/*/*.npz', emit: parts
    path 'cpgs/*.json', emit: depth

    script:
    """
    cisweave-lineage split ${allc} --stem ${stem} ${flag('--chrom-sizes', sizes)} --options ${options} --out cpgs
    """

    stub:
    """
    mkdir -p cpgs/1
    touch cpgs/${stem}.json cpgs/1/${stem}.npz
    """
}
