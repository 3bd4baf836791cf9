"""cisweave lineage: the verb for trees."""

from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
from typer import Argument, Option

from cisweave.cli.tool import OutFolder, Seed, blaming, say
from cisweave.core.errors import InputError, examples
from cisweave.core.labels import labels_in
from cisweave.io.lineage_sheets import read_bulk, read_classes
from cisweave.io.nodes import write_nodes
from cisweave.io.tables import read_sheet, write_table
from cisweave.lineage.leaves import bulk_groups, cell_types, classes_of
from cisweave.lineage.options import TreeOptions


def tree(
    embedding: Annotated[Path | None, Argument(help="embedding.h5mu, from `cells cluster`.")] = None,
    cells: Annotated[Path | None, Argument(help="Table with the columns cell and cluster.")] = None,
    *,
    classes: Annotated[Path | None, Option(help="Sheet of class, and cell or cell_type: a tree for each.")] = None,
    newick: Annotated[Path | None, Option(help="Your own tree or trees, in place of Ward's.")] = None,
    bulk: Annotated[Path | None, Option(help="Sheet of bulk samples: sample, allc and perhaps group.")] = None,
    seed: Seed = 1,
    out: OutFolder,
    options: TreeOptions,
) -> None:
    """Join cell types into tree.newick, and describe each node in nodes.tsv and nodes.json."""
    from cisweave.io.newick import read_newick, write_newick
    from cisweave.lineage.tree import add_support, describe_nodes, graft, name_ancestors, ward_tree

    if bool(embedding) != bool(cells) or not (cells or bulk):
        raise InputError("there is nothing to join", "Give EMBEDDING and CELLS, or --bulk")
    if classes and (newick or not cells):
        raise InputError("--classes needs cells, and no --newick", "Leave one out")
    table, points = _read_cells(embedding, cells) if embedding and cells else (pd.DataFrame(), pd.DataFrame())
    types = []
    if cells:
        with blaming(cells):
            labels = labels_in(table, options.level)[lambda every: every != ""]
            types = cell_types(labels, labels_in(table, options.replicate) if options.replicate else None)
    with blaming(bulk or ""):
        leaves = {leaf.name: leaf for leaf in types + (bulk_groups(read_bulk(bulk), types) if bulk else [])}

    if newick:
        with blaming(newick):
            trees = [graft(outline, leaves) for outline in read_newick(newick)]
    elif classes:
        with blaming(classes):
            class_of = classes_of(labels, table, read_classes(classes))
        members = class_of.index.groupby(class_of)
        trees = [ward_tree([leaves[each] for each in members[name]], points, name) for name in sorted(members)]
    else:
        trees = [ward_tree(types, points)] if types else []
    trees = [add_support(root, points, options.resamples, np.random.default_rng(seed)) for root in trees]
    placed = {leaf.name for root in trees for leaf in root.leaves()}
    roots = name_ancestors(trees + [leaf for name, leaf in leaves.items() if name not in placed])
    write_newick(roots[: len(trees)], out / "tree.newick")
    write_nodes(roots, out / "nodes.json")
    write_table(describe_nodes(roots), out / "nodes.tsv")
    if apart := [leaf.name for leaf in types if leaf.name not in placed]:
        say(f"in no tree: {examples(apart, 20)}")


def _read_cells(embedding: Path, cells: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    from cisweave.io.h5mu import read_embedding

    table, embedded = read_sheet(cells, ["cell"], key="cell"), read_embedding(embedding)
    for line, cell in table["cell"][~table["cell"].isin(embedded.obs_names)].items():
        raise InputError(f"the cell {cell!r} is not in {embedding.name}", "List only embedded cells", cells, line)
    return table.set_index("cell", drop=False), pd.DataFrame(embedded.obsm["X_pca"], embedded.obs_names)
