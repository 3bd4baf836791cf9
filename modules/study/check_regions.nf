include { flag ; quote } from '../common'

process CHECK_REGIONS {
    tag { name }
    label 'study'
    label 'small'

    input:
    tuple val(name), val(stem), path(bed, stageAs: 'bed/*')
    path sizes, stageAs: 'sizes/*'
    tuple val(options), val(code)

    output:
    tuple path('results/study/region_sets/*.tsv'), path('results/study/region_sets/*.bed')

    script:
    """
    cisweave-study regions ${bed} --name ${quote(name)} ${flag('--chrom-sizes', sizes)} --options ${options} \\
        --out results/study/region_sets
    """

    stub:
    """
    mkdir -p results/study/region_sets
    touch results/study/region_sets/${stem}.{tsv,bed}
    """
}
