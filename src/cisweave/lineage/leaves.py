"""The cell types that are compared, each with its samples and perhaps its class."""

import pandas as pd

from cisweave.core.errors import InputError, examples
from cisweave.core.labels import labels_in
from cisweave.core.names import file_stem
from cisweave.core.tree import Node, Sample


def cell_types(labels: pd.Series, replicates: pd.Series | None = None) -> list[Node]:
    """Make a leaf of each label, with a sample for each replicate. Both are given under the cells' ids."""
    leaves = []
    for name, own in labels.groupby(labels):
        stem, cells = file_stem(name), own.index.sort_values()
        samples = [Sample(stem, "", tuple(cells))]
        if replicates is not None:
            pools = sorted(cells.groupby(replicates[cells]).items())
            samples = [Sample(f"{stem}.{at}", key, tuple(pool)) for at, (key, pool) in enumerate(pools, 1)]
        leaves.append(Node(name, samples=tuple(samples)))
    return leaves


def bulk_groups(sheet: pd.DataFrame, taken: list[Node]) -> list[Node]:
    """Make a leaf of each `group` of bulk samples, which are its replicates. Rows are indexed by line."""
    for line, name in sheet["group"][sheet["group"].isin([leaf.name for leaf in taken])].items():
        raise InputError(f"{name!r} is also a type of the single cells", "Give it another name", line=line)
    return [
        Node(name, samples=tuple(Sample(f"bulk.{file_stem(sample)}", sample) for sample in sorted(samples)))
        for name, samples in sheet.groupby("group")["sample"]
    ]


def classes_of(labels: pd.Series, cells: pd.DataFrame, sheet: pd.DataFrame) -> pd.Series:
    """Give each label the commonest class of its cells. A sheet gives classes by `cell`, or else by `cell_type`.

    A cell type is matched to the labels, to the major types, or to the names that markers gave those.
    """
    given = sheet.set_index(key := "cell" if "cell" in sheet else "cell_type")["class"]
    names = [labels, *(labels_in(cells, column) for column in ("cluster", "marker_type") if column in cells)]
    names = [labels.index.to_series()] if key == "cell" else names
    known = pd.concat(names)
    for line, name in sheet[key][~sheet[key].isin(known) & (key == "cell_type")].items():
        raise InputError(f"{name!r} is no cell type", f"Name those found ({examples(known.unique(), 12)})", line=line)
    classes = known.map(given[given != ""]).groupby(level=0).first().dropna()
    if classes.empty:
        raise InputError("gives none of the cells a class", "Name the cells as the methylome sheet does")
    return classes.groupby(labels).agg(lambda own: own.mode()[0])
