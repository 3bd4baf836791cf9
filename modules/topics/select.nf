process SELECT {
    tag { assay }
    label 'topics'
    label 'large'

    input:
    tuple val(assay), path(models)
    tuple val(options), val(code)

    output:
    tuple path('results/**/region_sets/*.tsv'), path('results/**/region_sets/*.bed'), emit: region_sets
    path 'results/**', emit: results

    script:
    """
    cisweave-topics select ${models} --assay ${assay} --options ${options} \\
        --out results/topics/${assay == 'atac' ? '' : assay}
    """

    stub:
    """
    mkdir -p results/topics/${assay}/region_sets
    touch results/topics/${assay}/region_sets/${assay}_topics.{tsv,bed}
    """
}
