include { flag ; flags } from '../common'

// `cells` holds each stem with its addresses, because Nextflow hashes a list of files without regard to its order.
process CONVERT_BISMARK {
    tag { "from ${cells[0][0]}" }
    label 'reads'
    label 'large'

    input:
    tuple val(cells), val(nome), path(calls, stageAs: 'cell?/*'), path(gpc, stageAs: 'gpc?/*')
    path genome, stageAs: 'genome/*'
    tuple val(options), val(code)

    output:
    path 'allc/*'

    script:
    """
    cisweave-reads bismark ${calls} ${cells.collect { cell -> "--stem ${cell[0]}" }.join(' ')} ${flags('--gpc', gpc)} \\
        ${nome ? '--nome' : ''} ${flag('--genome', genome)} --out allc
    """

    stub:
    """
    mkdir allc
    touch ${cells.collect { cell -> "allc/${cell[0]}.allc.tsv.gz" }.join(' ')}
    """
}
