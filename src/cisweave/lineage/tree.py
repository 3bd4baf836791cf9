"""The Ward tree of cell types."""

import itertools
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.cluster import hierarchy

from cisweave.core.names import file_stem
from cisweave.core.tree import Node


def ward_tree(points: np.ndarray, labels: Sequence[str]) -> Node:
    """Join the centroids of the cell types by Ward's linkage. Ancestors are node1 (the root), node2, ..."""
    centroids = pd.DataFrame(points).groupby(np.asarray(labels)).mean()
    nodes = [Node(label) for label in centroids.index]
    if len(nodes) > 1:
        free = (name for number in itertools.count(1) if (name := f"node{number}") not in centroids.index)
        names = list(itertools.islice(free, len(nodes) - 1))
        for left, right, height, _ in hierarchy.ward(centroids.to_numpy()):
            nodes.append(Node(names.pop(), height, (nodes[int(left)], nodes[int(right)])))
    return nodes[-1]


def describe_nodes(root: Node, cells: pd.Series) -> list[dict[str, object]]:
    """List each node, root first: its name and stem, the stems of its daughters and types, and a type's own cells.

    `cells` gives each cell's label, under its id.
    """
    return [
        {
            "name": node.name,
            "stem": file_stem(node.name),
            "daughters": [file_stem(daughter.name) for daughter in node.daughters],
            "cell_types": list(map(file_stem, node.leaves())),
            "cells": sorted(cells.index[cells == node.name]),
        }
        for node in root.walk()
    ]
