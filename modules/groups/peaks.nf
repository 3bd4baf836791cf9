include { flag ; quote } from '../common'

// Its temporary files are large, and a worker's /tmp may be small or read-only.
process CALL_PEAKS {
    tag { name }
    label 'groups'
    label 'medium'

    input:
    tuple val(name), val(stem), path(fragments, stageAs: 'sample?/*'), val(cells)
    path sizes, stageAs: 'sizes/*'
    path blacklist, stageAs: 'blacklist/*'
    val folder
    tuple val(options), val(code)

    output:
    path "${folder}/*.narrowPeak", emit: peaks
    tuple path("${folder}/region_sets/*.tsv"), path("${folder}/region_sets/*.bed"), emit: region_sets

    script:
    """
    export TMPDIR=\$PWD
    cisweave-groups peaks ${fragments} --name ${quote(name)} --chrom-sizes ${sizes} ${flag('--blacklist', blacklist)} \\
        --cells ${cells} --options ${options} --out ${folder}
    """

    stub:
    """
    mkdir -p ${folder}/region_sets
    touch ${folder}/{${stem}.narrowPeak,region_sets/atac_${stem}_peaks.{tsv,bed}}
    """
}
