include { flag ; noteProblems } from '../common'

process FIRST_LOOK {
    label 'study'
    label 'medium'

    input:
    tuple path(manifest), path(files, stageAs: 'file?/*')
    path sizes, stageAs: 'sizes/*'

    output:
    path 'problems.txt'

    script:
    """
    cisweave-study look ${manifest} ${files} ${flag('--chrom-sizes', sizes)} ${noteProblems()}
    """

    stub:
    """
    touch problems.txt
    """
}
