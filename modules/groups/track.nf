// Its temporary files are large, and a worker's /tmp may be small or read-only.
process TRACK {
    tag { name }
    label 'groups'
    label 'medium'

    input:
    tuple val(name), val(stem), path(fragments, stageAs: 'sample?/*')
    path sizes, stageAs: 'sizes/*'
    tuple val(options), val(code)

    output:
    path 'results/groups/tracks/*.bw'

    script:
    """
    export TMPDIR=\$PWD
    cisweave-groups track ${fragments} --chrom-sizes ${sizes} --options ${options} --out results/groups/tracks/${stem}.bw
    """

    stub:
    """
    mkdir -p results/groups/tracks
    touch results/groups/tracks/${stem}.bw
    """
}
