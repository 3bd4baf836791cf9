include { flag } from '../common'

process BUILD_TREE {
    label 'lineage'
    label 'medium'

    input:
    tuple path(embedding), path(cells)
    path classes, stageAs: 'classes/*'
    path newick, stageAs: 'newick/*'
    path bulk, stageAs: 'bulk/*'
    tuple val(options), val(code)

    output:
    path 'results/lineage/nodes.json', emit: nodes
    path 'results/**', emit: results

    script:
    """
    cisweave-lineage tree ${embedding ?: ''} ${cells ?: ''} ${flag('--classes', classes)} ${flag('--newick', newick)} \\
        ${flag('--bulk', bulk)} --options ${options} --out results/lineage
    """

    stub:
    """
    mkdir -p results/lineage
    leaf() {
        echo '{"name": "c'\$1'", "stem": "c'\$1'", "samples": [{"stem": "c'\$1'", "cells": ['"\$(awk "NR % 2 == \$1 % 2" ${cells ?: '/dev/null'} | paste -sd, -)"']}]}'
    }
    echo '[{"name": "node1", "stem": "node1", "daughters": ["c1", "c2"], "samples": []},' "\$(leaf 1), \$(leaf 2)]" > results/lineage/nodes.json
    """
}
