from Bio import Phylo

from cisweave.core.tree import Node
from cisweave.io.newick import write_newick


def test_biopython_reads_back_odd_names_and_lengths(tmp_path):
    names = ["L2/3 (IT), deep", "a_b:c;", "Inh-MGE"]
    first, second, third = map(Node, names)
    write_newick(Node("node1", 5, (first, Node("node2", 2, (second, third)))), tmp_path / "tree.newick")
    tree = Phylo.read(tmp_path / "tree.newick", "newick")
    assert [leaf.name for leaf in tree.get_terminals()] == names
    assert [leaf.branch_length for leaf in tree.get_terminals()] == [5, 2, 2]
