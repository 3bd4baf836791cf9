include { flag ; quote } from '../common'
include { computed } from './prefixes'

process REGRESS {
    tag { name }
    label 'heritability'
    label 'large'

    input:
    tuple val(name), val(stem), path(sumstats, stageAs: 'trait/*')
    tuple val(prefixes), path(weights, stageAs: 'weights/*'), path(baseline, stageAs: 'baseline/*'), path(annotations, stageAs: 'annotations/*')
    path own, stageAs: 'own/*', arity: '0..*'
    path manifest, stageAs: 'sets/*'
    path overlaps, stageAs: 'overlaps/*'
    tuple val(options), val(code)

    output:
    path "${stem}.tsv", emit: tests
    path "${stem}.totals.tsv", emit: totals
    path 'results/heritability/ldsc/*', emit: results

    script:
    """
    cisweave-heritability regress ${sumstats} --trait ${quote(name)} ${prefixes} ${computed(own)} \\
        ${flag('--sets', manifest)} ${flag('--overlaps', overlaps)} --options ${options} --out ${stem}.tsv
    mkdir -p results/heritability/ldsc
    mv ${stem}.*.results ${stem}.cell_type_results.txt results/heritability/ldsc
    """

    stub:
    """
    mkdir -p results/heritability/ldsc
    touch ${stem}.{tsv,totals.tsv} results/heritability/ldsc/${stem}.cell_type_results.txt
    """
}
