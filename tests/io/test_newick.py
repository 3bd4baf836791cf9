import pytest
from Bio import Phylo

from cisweave.core.errors import InputError
from cisweave.core.tree import Node
from cisweave.io.newick import read_newick, write_newick


def outline(node):
    return {node.name: list(map(outline, node.daughters))} if node.daughters else node.name


def test_odd_names_and_lengths_are_read_back(tmp_path):
    names = ["L2/3 (IT), deep", "a_b:c;", "Müller's"]
    first, second, third = map(Node, names)
    root = Node("node1", 5, (first, Node("node2", 2, (second, third))))
    write_newick([root], tmp_path / "tree.newick")
    assert [leaf.branch_length for leaf in Phylo.read(tmp_path / "tree.newick", "newick").get_terminals()] == [5, 2, 2]
    assert read_newick(tmp_path / "tree.newick") == [root]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("((a,b)ab,c)", [{"": [{"ab": ["a", "b"]}, "c"]}]),
        ("\ufeff[&R] ((a:1e-3, b:2)95:0.1,\r\n  (c));\r\n", [{"": [{"": ["a", "b"]}, "c"]}]),
        ("(a,b,c)x;\n(1,2)y;\n", [{"x": ["a", "b", "c"]}, {"y": ["1", "2"]}]),
    ],
)
def test_reads_trees_as_people_and_programs_write_them(write, text, expected):
    assert list(map(outline, read_newick(write("tree.nwk", text)))) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("((a,b),c;", "not in Newick format"),
        ("(L5 IT,b);", "'L5 IT' has no quotes"),
        ("(a,(a,b));", "'a' stands 2 times"),
        ("(a,);", "a leaf with no name"),
        ("", "has no tree"),
    ],
)
def test_names_what_is_wrong(write, text, message):
    with pytest.raises(InputError, match=message):
        read_newick(write("tree.nwk", text))
