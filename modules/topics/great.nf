include { flag ; folderOf } from '../common'

process GREAT {
    tag { assay }
    label 'topics'
    label 'medium'

    input:
    tuple val(assay), path(regions), path(sets, stageAs: 'sets/*')
    path genes, stageAs: 'genes/*'
    path gene_sets, stageAs: 'gene_sets/*'
    path sizes, stageAs: 'sizes/*'
    tuple val(options), val(code)

    output:
    path 'results/**'

    script:
    """
    cisweave-topics great sets/*.tsv --genes ${genes} --gmt ${gene_sets} --regions ${regions} \\
        ${flag('--chrom-sizes', sizes)} --options ${options} --out ${folderOf('topics', assay)}/gene_sets.tsv
    """

    stub:
    """
    mkdir -p ${folderOf('topics', assay)}
    touch ${folderOf('topics', assay)}/gene_sets.tsv
    """
}
