process DRAW {
    tag { folder }
    label 'report'
    label 'small'

    input:
    tuple val(verb), path(tables, stageAs: 'tables/*'), path(summaries, stageAs: 'node?/*'), val(folder)
    tuple val(options), val(code)

    output:
    path 'results/**', optional: true

    script:
    """
    cisweave-report ${verb} ${verb == 'selex' ? 'tables' : tables} ${summaries ?: ''} --out results/${folder}
    """

    stub:
    """
    mkdir -p results/${folder}
    """
}
