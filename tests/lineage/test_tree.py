import numpy as np

from cisweave.lineage.tree import ward_tree


def test_joins_centroids_and_gives_ancestors_names_that_no_type_has():
    root = ward_tree(np.array([[-5], [5], [1], [20], [23]]), ["a", "a", "node2", "c", "d"])
    assert {node.name: (node.leaves(), node.height) for node in root.daughters} == {
        "node4": (["a", "node2"], 1),
        "node3": (["c", "d"], 3),
    }
    assert root.name == "node1"
