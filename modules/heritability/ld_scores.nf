process LD_SCORES {
    tag { "chromosome ${chromosome}" }
    label 'heritability'
    label 'medium'
    label 'threads'

    input:
    val name
    tuple val(chromosome), path('panel.bed'), path('panel.bim'), path('panel.fam'), path(weights, stageAs: 'weights/*')
    path regions, stageAs: 'regions/*'
    path listed_beds, stageAs: 'regions/*'
    tuple val(options), val(code)

    output:
    path 'results/**'

    script:
    """
    cisweave-heritability ldscore panel --regions ${regions} --snps ${weights} --threads ${task.cpus} \\
        --options ${options} --out results/heritability/ld_scores/${name}.${chromosome}
    """

    stub:
    """
    mkdir -p results/heritability/ld_scores
    touch results/heritability/ld_scores/${name}.${chromosome}.l2.ldscore.gz
    """
}
