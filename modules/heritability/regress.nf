include { quote } from '../common'

process REGRESS {
    tag { name }
    label 'heritability'
    label 'large'

    input:
    tuple val(name), val(stem), path(sumstats)
    path scores, stageAs: 'scores/*', arity: '0..*'
    tuple path(weights, stageAs: 'weights/*'), path(baseline, stageAs: 'baseline/*'), path(annotations, stageAs: 'annotations/*')
    val prefix_flags
    path manifests, stageAs: 'sets/*', arity: '0..*'
    tuple val(options), val(code)

    output:
    path '*.tsv'

    script:
    def computed = [baseline: 'scores/baseline.', annotations: 'scores/region_sets.']
        .findAll { _flag, prefix -> scores.any { each -> each.name.startsWith(prefix) } }
        .collect { flag, prefix -> "--${flag} ${prefix}" }
    def sets = manifests.collect { manifest -> "--sets ${manifest}" }
    """
    cisweave-heritability regress ${sumstats} --trait ${quote(name)} ${prefix_flags} ${(computed + sets).join(' ')} \\
        --options ${options} --out ${stem}.tsv
    """

    stub:
    """
    touch ${stem}.tsv
    """
}
