include { flag ; quote } from '../common'

// Its temporary files are large, and a worker's /tmp may be small or read-only.
process OPEN_CHROMATIN {
    tag { name }
    label 'groups'
    label 'large'

    input:
    tuple val(stem), val(name), path(pseudobulk), val(cells)
    path sizes, stageAs: 'sizes/*'
    path blacklist, stageAs: 'blacklist/*'
    tuple val(options), val(code)

    output:
    path 'results/groups/nome/*.narrowPeak', emit: peaks
    tuple path('results/groups/nome/region_sets/*.tsv'), path('results/groups/nome/region_sets/*.bed'), emit: region_sets

    script:
    """
    export TMPDIR=\$PWD
    cisweave-groups open ${pseudobulk} --name ${quote(name)} --chrom-sizes ${sizes} ${flag('--blacklist', blacklist)} \\
        ${flag('--cells', cells)} --options ${options} --out results/groups/nome
    """

    stub:
    """
    mkdir -p results/groups/nome/region_sets
    touch results/groups/nome/{${stem}.narrowPeak,region_sets/nome_${stem}_peaks.{tsv,bed}}
    """
}
