process LD_SCORES {
    tag { "${name}, chromosome ${chromosome}" }
    label 'heritability'
    label 'large'
    label 'threads'

    input:
    tuple val(chromosome), val(name), path(annotations), path('panel.bed'), path('panel.bim'), path('panel.fam'), path(snps, stageAs: 'snps/*')
    tuple val(options), val(code)

    output:
    path 'results/**'

    script:
    """
    cisweave-heritability ldscore panel --annot ${annotations} --snps ${snps} --threads ${task.cpus} \\
        --options ${options} --out results/heritability/ld_scores/${name}.${chromosome}
    """

    stub:
    """
    mkdir -p results/heritability/ld_scores
    touch results/heritability/ld_scores/${name}.${chromosome}.l2.ldscore.gz
    """
}
