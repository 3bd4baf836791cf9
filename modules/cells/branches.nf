process BRANCH_GENES {
    label 'cells'
    label 'medium'

    input:
    path counts
    path nodes
    tuple val(options), val(code)

    output:
    path 'results/lineage/genes.tsv.gz'

    script:
    """
    cisweave-cells branches ${counts} ${nodes} --options ${options} --out results/lineage/genes.tsv.gz
    """

    stub:
    """
    mkdir -p results/lineage
    touch results/lineage/genes.tsv.gz
    """
}
