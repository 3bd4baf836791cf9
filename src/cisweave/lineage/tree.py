"""Trees of cell types: Ward's or the user's, and how well the cells support each node."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

import numpy as np
import pandas as pd
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist

from cisweave.core.errors import InputError, examples
from cisweave.core.tree import Node


def ward_tree(leaves: Sequence[Node], points: pd.DataFrame, name: str = "") -> Node:
    """Join the centroids of some cell types by Ward's linkage. `points` has a row for each cell."""
    root = _ward(leaves, [points.loc[leaf.cells()].to_numpy().mean(0) for leaf in leaves])
    return replace(root, name=name) if root.daughters else root


def graft(outline: Node, leaves: Mapping[str, Node]) -> Node:
    """Put the study's cell types in the places of a tree's leaves, whose underscores may stand for spaces."""
    if outline.daughters:
        return replace(outline, daughters=tuple(graft(daughter, leaves) for daughter in outline.daughters))
    if leaf := leaves.get(outline.name) or leaves.get(outline.name.replace("_", " ")):
        return leaf
    raise InputError(f"the leaf {outline.name!r} is no cell type", f"Name those found ({examples(leaves, 12)})")


def name_ancestors(roots: Sequence[Node]) -> list[Node]:
    """Call each ancestor that has no name of its own node1, node2, ..., from the first root downwards."""
    uses = Counter(node.name for root in roots for node in root.walk())
    free = (name for number in count(1) if (name := f"node{number}") not in uses)

    def named(node: Node) -> Node:
        name = next(free) if node.daughters and (not node.name or uses[node.name] > 1) else node.name
        return replace(node, name=name, daughters=tuple(map(named, node.daughters)))

    return list(map(named, roots))


def add_support(root: Node, points: pd.DataFrame, resamples: int, rng: np.random.Generator) -> Node:
    """Give each ancestor the share of Ward trees that have its set of types, when each type's cells are resampled.

    The root is in every tree, and so gets none. Nor does a tree with a bulk sample, or with a type of one cell.
    """
    leaves = root.leaves()
    if len(leaves) < 3 or min(len(leaf.cells()) for leaf in leaves) < 2:
        return root
    centroids = np.stack([list(_resampled(points.loc[leaf.cells()].to_numpy(), resamples, rng)) for leaf in leaves], 1)
    seen = Counter(_clade(node) for each in centroids for node in _ward(leaves, each).walk())

    def supported(node: Node) -> Node:
        support = seen[_clade(node)] / resamples if node.daughters and node is not root else None
        return replace(node, support=support, daughters=tuple(map(supported, node.daughters)))

    return supported(root)


def describe_nodes(roots: Sequence[Node]) -> pd.DataFrame:
    """List each node with its tree, its parent, its size and its support."""
    parents = {daughter.name: node.name for root in roots for node in root.walk() for daughter in node.daughters}
    rows = [
        (node.name, root.name, parents.get(node.name), len(node.leaves()), len(node.cells()), node.height, node.support)
        for root in roots
        for node in root.walk()
    ]
    return pd.DataFrame(rows, columns=["node", "root", "parent", "cell_types", "cells", "height", "support"])


def _ward(leaves: Sequence[Node], centroids: Sequence[np.ndarray]) -> Node:
    nodes = list(leaves)
    for left, right, height, _ in hierarchy.linkage(pdist(centroids), "ward") if len(nodes) > 1 else []:
        nodes.append(Node("", height, (nodes[int(left)], nodes[int(right)])))
    return nodes[-1]


def _resampled(points: np.ndarray, times: int, rng: np.random.Generator) -> Iterator[np.ndarray]:
    return (points[rng.integers(len(points), size=len(points))].mean(0) for _ in range(times))


def _clade(node: Node) -> frozenset[str]:
    return frozenset(leaf.name for leaf in node.leaves())
