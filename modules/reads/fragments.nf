include { flag } from '../common'

// `cells` holds each barcode with its address, because Nextflow hashes a list of files without regard to its order.
process MAKE_FRAGMENTS {
    tag { stem }
    label 'reads'
    label 'medium'

    input:
    tuple val(sample), val(stem), val(cells), path(bams, stageAs: 'bam?/*')
    tuple val(options), val(code)

    output:
    tuple val(sample), path('results/reads/*.fragments.tsv.gz'), path('results/reads/*.mapping.tsv')

    script:
    def names = cells.collect { barcode, _address -> flag('--cell', barcode) }.join(' ')
    """
    cisweave-reads fragments ${bams} ${names} --options ${options} \\
        --mapping results/reads/${stem}.mapping.tsv --out results/reads/${stem}.fragments.tsv.gz
    """

    stub:
    """
    mkdir -p results/reads
    touch results/reads/${stem}.{fragments.tsv.gz,mapping.tsv}
    """
}
