process WARD_TREE {
    label 'lineage'
    label 'medium'

    input:
    tuple path(embedding), path(cells)
    tuple val(options), val(code)

    output:
    path 'results/lineage/nodes.json', emit: nodes
    path 'results/**', emit: results

    script:
    """
    cisweave-lineage tree ${embedding} ${cells} --out results/lineage
    """

    stub:
    """
    mkdir -p results/lineage
    echo '[{"name": "node1", "stem": "node1", "daughters": ["c1", "c2"], "cell_types": ["c1", "c2"]},
        {"name": "c1", "stem": "c1", "cells": ['"\$(awk 'NR % 2' ${cells} | paste -sd, -)"']},
        {"name": "c2", "stem": "c2", "cells": ['"\$(awk '!(NR % 2)' ${cells} | paste -sd, -)"']}]' > results/lineage/nodes.json
    """
}
