// `job` is the assay, the number of topics and the seed.
process FIT {
    tag { "${job[0]}, ${job[1]} topics, seed ${job[2]}" }
    label 'topics'
    label 'medium'

    input:
    tuple val(job), path(matrix), path(before, stageAs: 'before.checkpoint')
    tuple val(options), val(code)

    output:
    tuple val(job), path('model_*.h5ad'), emit: model, optional: true
    tuple val(job), path('fit.checkpoint'), emit: checkpoint, optional: true

    script:
    """
    ${before ? 'ln -s before.checkpoint fit.checkpoint' : ''}
    cisweave-topics fit ${matrix} --topics ${job[1]} --seed ${job[2]} --checkpoint fit.checkpoint --pause \\
        --options ${options} --out model_${job[1]}_${job[2]}.h5ad
    """

    stub:
    """
    touch model_${job[1]}_${job[2]}.h5ad
    """
}
