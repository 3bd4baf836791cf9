"""Trees in Newick format."""

import re
from pathlib import Path

from cisweave.core.tree import Node
from cisweave.io.files import write_text


def write_newick(root: Node, path: Path) -> None:
    """Write a tree with every node's name and the length of its branch."""
    write_text(f"{_subtree(root)};\n", path)


def _subtree(node: Node) -> str:
    branches = ",".join(f"{_subtree(each)}:{node.height - each.height:.6g}" for each in node.daughters)
    # Unquoted, an underscore would be read as a space.
    is_plain = re.fullmatch(r"[A-Za-z0-9.-]+", node.name)
    name = node.name if is_plain else "'" + node.name.replace("'", "''") + "'"
    return f"({branches}){name}" if branches else name
