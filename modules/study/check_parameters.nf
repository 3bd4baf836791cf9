include { flag ; noteProblems ; quote } from '../common'

process CHECK_PARAMETERS {
    cache false

    input:
    val parameters
    val address
    path parameter_file, stageAs: 'file/*'
    val launch_folder

    output:
    tuple path('problems.txt'), path('manifest.json')

    script:
    """
    touch manifest.json
    cisweave-study check ${quote(parameters)} ${flag('--file', parameter_file)} --address ${quote(address)} \\
        --launch-folder ${quote(launch_folder)} --out manifest.json ${noteProblems()}
    """
}
