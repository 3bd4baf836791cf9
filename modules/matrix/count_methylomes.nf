include { flag ; flags ; quote } from '../common'

process COUNT_METHYLOMES {
    tag { "from ${cells[0][0]}" }
    label 'matrix'
    label 'medium'

    input:
    tuple val(cells), path(allc, stageAs: 'cell?/*')
    path sizes, stageAs: 'sizes/*'
    tuple path(genes, stageAs: 'genes/*'), path(regions, stageAs: 'regions/*'), path(blacklist, stageAs: 'blacklist/*')
    tuple path(vmrs), path(pooled)
    tuple val(options), val(code)

    output:
    path 'counts.h5mu', emit: counts
    path '*.h5ad', emit: modelled, optional: true

    script:
    def untreated = cells.findResults { name, _address, nome -> nome ? null : name }
    """
    cisweave-matrix allc ${allc} ${flags('--cell', cells.collect { cell -> cell[0] })} ${flags('--untreated', untreated)} \\
        --chrom-sizes ${sizes} ${flag('--genes', genes)} ${flag('--regions', regions)} ${flag('--blacklist', blacklist)} \\
        ${flag('--vmrs', vmrs)} ${flag('--pooled', pooled)} --options ${options} --out .
    """

    // The stubs hand the cells' names down, so that the tree's stub can share them out.
    stub:
    """
    printf '%s\\n' ${cells.collect { cell -> quote(groovy.json.JsonOutput.toJson(cell[0])) }.join(' ')} > counts.h5mu
    ${cells.any { cell -> cell[2] } ? 'touch nome.h5ad' : ''}
    """
}
