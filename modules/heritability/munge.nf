include { flag ; flags } from '../common'

process MUNGE {
    tag { name }
    label 'heritability'
    label 'large'

    input:
    tuple val(name), val(stem), val(n), val(columns), path(gwas, stageAs: 'gwas/*')
    path snps, stageAs: 'snps/*'
    tuple val(options), val(code)

    output:
    tuple val(name), val(stem), path('results/heritability/sumstats/*.gz'), emit: sumstats
    path 'results/heritability/sumstats/*.log', emit: logs

    script:
    """
    cisweave-heritability munge ${gwas} ${flag('--n', n)} ${flag('--columns', columns)} ${flags('--snps', snps)} \\
        --options ${options} --log results/heritability/sumstats/${stem}.log \\
        --out results/heritability/sumstats/${stem}.sumstats.gz
    """

    stub:
    """
    mkdir -p results/heritability/sumstats
    touch results/heritability/sumstats/${stem}.{sumstats.gz,log}
    """
}
