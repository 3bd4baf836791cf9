process SELECT {
    tag { assay }

    input:
    tuple val(assay), path(models)
    tuple val(options), val(code)

    output:
    tuple path('results/**/region_sets/*.tsv'), path('results/**/region_sets/*.bed'), emit: region_sets
    path 'results/**', emit: results

    script:
    """
    cisweave-topics select ${models} --assay ${assay} --threads ${task.cpus} --options ${options} \\
        --out results/topics/${assay == 'atac' ? '' : assay}
    """
}
