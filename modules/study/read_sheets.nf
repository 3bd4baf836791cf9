include { noteProblems } from '../common'

process READ_SHEETS {
    label 'study'
    label 'small'

    input:
    tuple path('checked.json'), path(sheets, stageAs: 'sheet?/*')

    output:
    tuple path('problems.txt'), path('manifest.json'), emit: checked
    path 'results/**', emit: results, optional: true

    script:
    """
    touch manifest.json
    cisweave-study sheets checked.json ${sheets} --out manifest.json \\
        --record results/pipeline_info/parameters.json ${noteProblems()}
    """

    // The manifest decides which tasks there are, so a stub run needs the real one.
    stub:
    """
    touch manifest.json
    cisweave-study sheets checked.json ${sheets} --out manifest.json ${noteProblems()}
    """
}
