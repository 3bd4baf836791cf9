process SIMULATE {
    label 'simulate'
    label 'small'

    input:
    val code

    output:
    path 'results/simulated/study.json', emit: parameter_file
    path 'results/**', emit: results

    script:
    """
    cisweave-simulate --out results/simulated
    """

    // The checks look for every file of the study, so a stub run needs the real one.
    stub:
    """
    cisweave-simulate --out results/simulated
    """
}
