"""nodes.json: every node of a study's trees, parents first, as the pipeline and the later steps read them."""

import json
from collections.abc import Iterable
from pathlib import Path

from cisweave.core.errors import InputError
from cisweave.core.names import file_stem
from cisweave.core.tree import Node, Sample
from cisweave.io.files import reading, write_text


def write_nodes(roots: Iterable[Node], path: Path) -> None:
    """Write each node, with its daughters by their stems."""
    listed = [
        {
            "name": node.name,
            "stem": file_stem(node.name),
            "height": float(f"{node.height:.6g}"),
            "support": node.support,
            "daughters": [file_stem(daughter.name) for daughter in node.daughters],
            "samples": [sample._asdict() for sample in node.samples],
        }
        for root in roots
        for node in root.walk()
    ]
    write_text(json.dumps(listed, indent=1), path)


def read_nodes(path: Path) -> list[Node]:
    """Read the roots. A cell type that is in no tree is one too."""
    roots: dict[str, Node] = {}
    with reading(path) as stream:
        text = stream.read()
    try:
        for each in reversed(json.loads(text)):
            daughters = tuple(map(roots.pop, each["daughters"]))
            samples = tuple(Sample(one["stem"], one["replicate"], tuple(one["cells"])) for one in each["samples"])
            roots[each["stem"]] = Node(each["name"], each["height"], daughters, samples, each["support"])
    except ValueError, KeyError, TypeError:
        raise InputError("is no list of nodes", "Give the nodes.json of `cisweave lineage tree`", path) from None
    return list(reversed(roots.values()))
