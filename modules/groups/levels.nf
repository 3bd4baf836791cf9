include { quote } from '../common'

// Its temporary files are large, and a worker's /tmp may be small or read-only.
process LEVELS {
    tag { name }
    label 'groups'
    label 'medium'

    input:
    tuple val(stem), val(name), path(pseudobulk)
    path sizes, stageAs: 'sizes/*'
    tuple val(options), val(code)

    output:
    path 'results/groups/tracks/*.bw', optional: true

    script:
    """
    export TMPDIR=\$PWD
    cisweave-groups levels ${pseudobulk} --name ${quote(name)} --chrom-sizes ${sizes} --options ${options} \\
        --out results/groups/tracks
    """

    stub:
    """
    mkdir -p results/groups/tracks
    touch results/groups/tracks/${stem}.mCG.bw
    """
}
