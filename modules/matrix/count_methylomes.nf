include { flag ; quote } from '../common'

// `cells` holds each name with its address, because Nextflow hashes a list of files without regard to its order.
process COUNT_METHYLOMES {
    tag { "from ${cells[0][0]}" }
    label 'matrix'
    label 'medium'

    input:
    tuple val(cells), path(allc, stageAs: 'cell?/*')
    path sizes, stageAs: 'sizes/*'
    tuple path(genes, stageAs: 'genes/*'), path(regions, stageAs: 'regions/*'), path(blacklist, stageAs: 'blacklist/*')
    tuple val(options), val(code)

    output:
    path '*.h5ad'

    script:
    def names = cells.collect { name, _address -> "--cell ${quote(name)}" }.join(' ')
    """
    cisweave-matrix allc ${allc} ${names} --chrom-sizes ${sizes} ${flag('--genes', genes)} \\
        ${flag('--regions', regions)} ${flag('--blacklist', blacklist)} --options ${options} --out .
    """

    // The stubs hand the cells' names down, so that the tree's stub can share them out.
    stub:
    """
    printf '%s\\n' ${cells.collect { name, _address -> quote(groovy.json.JsonOutput.toJson(name)) }.join(' ')} > bins.h5ad
    ${options.contains('"nome": true') ? 'touch nome.h5ad' : ''}
    """
}
