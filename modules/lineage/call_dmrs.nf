process CALL_DMRS {
    tag { folder }
    label 'lineage'
    label 'large'

    input:
    tuple val(folder), path(parts, stageAs: 'part?/*')
    tuple val(options), val(code)

    output:
    path 'results/**/region_sets/**', emit: region_sets
    tuple path('results/**/site_sets/*.tsv'), path('results/**/site_sets/*.bed'), emit: site_sets, optional: true
    tuple path('results/**/summary.tsv'), path('results/**/groups.tsv'), emit: summary
    path 'results/**', emit: results

    script:
    """
    cisweave-lineage call ${parts} --options ${options} --out results/lineage/${folder}
    """

    stub:
    """
    mkdir -p results/lineage/${folder}
    cd results/lineage/${folder}
    mkdir -p region_sets/c1 site_sets
    printf 'group\\tnote\\n' > groups.tsv
    touch summary.tsv region_sets/c1/${folder.replace('/', '_')}.{tsv,bed} site_sets/${folder.replace('/', '_')}.{tsv,bed}
    """
}
