"""Trees in Newick format."""

import io
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from Bio.Phylo import NewickIO

from cisweave.core.errors import InputError
from cisweave.core.tree import Node
from cisweave.io.files import lines, write_text

_REMEDY = "Write it as in ((PV,SST)MGE,'L2/3 IT'); with quotes around a name that holds a space or any of ()[]:;,"
_QUOTED_OR_COMMENT = re.compile(r"'[^']*'|\[[^\]]*\]")


def read_newick(path: Path) -> list[Node]:
    """Read trees that each end a line. An ancestor may have no name, and one with a single daughter is skipped."""
    text = "\n".join(line for _, line in lines(path))
    # The parser would keep only the last word of such a name.
    if spaced := re.search(r"[^\s(),:;]+ +[^\s(),:;]+", _QUOTED_OR_COMMENT.sub("", text)):
        raise InputError(f"the name {spaced[0]!r} has no quotes", _REMEDY, path)
    try:
        roots = [_node(tree.root) for tree in NewickIO.parse(io.StringIO(text))]
    except (NewickIO.NewickError, ValueError, RecursionError) as error:
        raise InputError(f"is not in Newick format ({str(error).rstrip('.')})", _REMEDY, path) from None
    if not roots or not all(leaf.name for root in roots for leaf in root.leaves()):
        raise InputError("has no tree, or a leaf with no name", _REMEDY, path)
    for name, count in Counter(node.name for root in roots for node in root.walk() if node.name).items():
        if count > 1:
            raise InputError(f"the name {name!r} stands {count} times", "Give each node its own", path)
    return roots


def write_newick(roots: Iterable[Node], path: Path) -> None:
    """Write a tree to a line, with every node's name and the length of its branch."""
    write_text("".join(f"{_subtree(root)};\n" for root in roots), path)


def _node(clade: Any) -> Node:
    daughters = tuple(map(_node, clade.clades))
    if len(daughters) == 1:
        return daughters[0]
    lengths = [max(each.branch_length or 0, 0) or 1 for each in clade.clades]
    height = max((daughter.height + length for daughter, length in zip(daughters, lengths, strict=True)), default=0)
    return Node(clade.name or "", height, daughters)


def _subtree(node: Node) -> str:
    branches = ",".join(f"{_subtree(each)}:{node.height - each.height:.6g}" for each in node.daughters)
    # Unquoted, an underscore would be read as a space.
    is_plain = re.fullmatch(r"[A-Za-z0-9.-]+", node.name)
    name = node.name if is_plain else "'" + node.name.replace("'", "''") + "'"
    return f"({branches}){name}" if branches else name
