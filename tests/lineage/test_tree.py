import numpy as np
import pandas as pd
import pytest

from cisweave.core.errors import InputError
from cisweave.core.tree import Node
from cisweave.lineage.design import groups_of
from cisweave.lineage.leaves import bulk_groups, cell_types, classes_of
from cisweave.lineage.options import GroupOptions
from cisweave.lineage.tree import add_support, describe_nodes, graft, name_ancestors, ward_tree


def labelled(*labels):
    return pd.Series(labels, [f"cell{number}" for number in range(len(labels))])


def test_joins_centroids_and_gives_ancestors_names_that_no_type_has():
    labels = labelled("a", "a", "node2", "c", "d")
    (root,) = name_ancestors([ward_tree(cell_types(labels), pd.DataFrame([-5, 5, 1, 20, 23], labels.index))])
    assert {node.name: ([leaf.name for leaf in node.leaves()], node.height) for node in root.daughters} == {
        "node3": (["a", "node2"], 1),
        "node4": (["c", "d"], 3),
    }
    assert root.name == "node1"


def test_a_true_pair_has_full_support_and_one_that_chance_or_the_user_made_has_less(rng):
    labels = labelled(*np.repeat(list("abcde"), 50))
    centres = np.vstack([10 * np.eye(5)[:3], [[0, 0, 0, 40, 0], [0, 0, 0, 40, 2]]])  # a, b and c are equally far apart
    noise = rng.normal(size=(5, 50, 5))
    points = pd.DataFrame((centres[:, None] + noise - 0.9 * noise.mean(1, keepdims=True)).reshape(-1, 5), labels.index)
    leaves = {leaf.name: leaf for leaf in cell_types(labels)}

    def support(root):
        nodes = add_support(root, points, 200, rng).walk()
        return {"".join(sorted(leaf.name for leaf in node.leaves())): node.support for node in nodes if node.daughters}

    found = support(ward_tree(list(leaves.values()), points))
    assert (found.pop("abcde"), found.pop("abc"), found.pop("de")) == (None, 1, 1)
    assert 0.2 < found.popitem()[1] < 0.7
    own = Node("", 2, (Node("", 1, (Node("a"), Node("d"))), Node("e")))
    assert support(graft(own, leaves))["ad"] == 0


def test_a_leaf_must_be_a_cell_type_and_may_have_underscores_for_spaces():
    leaves = {leaf.name: leaf for leaf in cell_types(labelled("L5 IT", "L6_CT"))}
    root = graft(Node("deep", 1, (Node("L5_IT"), Node("L6_CT"))), leaves)
    assert describe_nodes([root])[["node", "cells"]].to_numpy().tolist() == [["deep", 2], ["L5 IT", 1], ["L6_CT", 1]]
    with pytest.raises(InputError, match=r"'L4' is no cell type.*'L5 IT'"):
        graft(Node("L4"), leaves)


def test_classes_come_by_cell_or_by_any_name_of_a_type():
    labels = labelled("c1.1", "c1.1", "c1.1", "c1.2", "c2.1")
    cells = pd.DataFrame({"cluster": labels.str[:2], "marker_type": ["", "", "", "", "PV"]})
    by_type = pd.DataFrame({"cell_type": ["c1", "c1.2", "PV"], "class": ["exc", "other", "inh"]})
    assert classes_of(labels, cells, by_type).to_dict() == {"c1.1": "exc", "c1.2": "other", "c2.1": "inh"}
    by_cell = pd.DataFrame({"cell": [*labels.index, "dropped"], "class": ["x", "y", "y", "", "x", "z"]})
    assert classes_of(labels, cells, by_cell).to_dict() == {"c1.1": "y", "c2.1": "x"}
    with pytest.raises(InputError, match="'Pvalb' is no cell type"):
        classes_of(labels, cells, by_type.replace("PV", "Pvalb"))


def test_a_branchs_replicates_are_summed_over_its_types_and_only_cells_can_be_too_few():
    a, b = cell_types(labelled(*"aabb"), labelled("d1", "d2", "d2", "d2"))
    (bulk,) = bulk_groups(pd.DataFrame({"sample": ["f1"], "group": ["fetal"]}), [a, b])
    depths = {stem: {"sites": 10, "calls": 30} for stem in ("a.1", "a.2", "b.1", "bulk.f1")}
    branch, alone, tissue = groups_of([Node("ab", 1, (a, b)), a, bulk], depths, GroupOptions(min_cells=3))
    assert (branch.replicates, branch.coverage, branch.note) == ({"d1": [0], "d2": [1, 2]}, 9, "")
    assert (alone.note, tissue.note) == ("too few cells: 2, and min_cells is 3", "")
    with pytest.raises(InputError, match="'a' is also a type"):
        bulk_groups(pd.DataFrame({"sample": ["f1"], "group": ["a"]}), [a, b])
