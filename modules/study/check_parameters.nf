include { flag ; noteProblems ; quote } from '../common'

process CHECK_PARAMETERS {
    label 'study'
    label 'small'

    input:
    tuple val(parameters), val(address), path(parameter_file, stageAs: 'file/*')
    val launch_folder
    val code

    output:
    tuple path('problems.txt'), path('manifest.json')

    script:
    """
    touch manifest.json
    cisweave-study check ${quote(parameters)} ${flag('--file', parameter_file)} --address ${quote(address)} \\
        --launch-folder ${quote(launch_folder)} --out manifest.json ${noteProblems()}
    """

    // The manifest decides which tasks there are, so a stub run needs the real one.
    stub:
    """
    touch manifest.json
    cisweave-study check ${quote(parameters)} ${flag('--file', parameter_file)} --address ${quote(address)} \\
        --launch-folder ${quote(launch_folder)} --out manifest.json ${noteProblems()}
    """
}
