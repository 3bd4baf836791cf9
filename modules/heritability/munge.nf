process MUNGE {
    tag { name }
    label 'heritability'
    label 'large'

    input:
    tuple val(name), val(stem), val(n), path(gwas, stageAs: 'gwas/*')
    tuple val(options), val(code)

    output:
    tuple val(name), val(stem), path('results/heritability/sumstats/*')

    script:
    """
    cisweave-heritability munge ${gwas} ${n ? "--n ${n}" : ''} --options ${options} \\
        --out results/heritability/sumstats/${stem}.sumstats.gz
    """

    stub:
    """
    mkdir -p results/heritability/sumstats
    touch results/heritability/sumstats/${stem}.sumstats.gz
    """
}
