include { noteProblems } from '../common'

process READ_SHEETS {
    cache false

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
}
