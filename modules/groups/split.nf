include { quote } from '../common'

process SPLIT {
    tag { sample[0] }
    label 'groups'
    label 'small'

    input:
    tuple val(sample), path(fragments, stageAs: 'fragments/*'), path(cells)
    tuple val(options), val(code)

    output:
    tuple path('types/types.json'), path('types/*.tsv.gz'), optional: true

    script:
    """
    cisweave-groups split ${fragments} --cells ${cells} --sample ${quote(sample[0])} --out types
    """

    stub:
    """
    mkdir types
    touch types/c1.tsv.gz
    echo '[{"name": "c1", "stem": "c1", "cells": 1}]' > types/types.json
    """
}
