"""One level of clusters: the major types of all cells, or the subtypes within one of those."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from cisweave.cells.consensus import COLUMNS, OUTLIER, consensus
from cisweave.cells.embed import Embedding, embed
from cisweave.cells.markers import Markers
from cisweave.cells.merge import major_types, merge_unmarked, take_in
from cisweave.cells.modalities import Modality
from cisweave.cells.options import TypeOptions
from cisweave.core.counts import Counts
from cisweave.core.errors import InputError
from cisweave.core.graph import Graph, named_by_size
from cisweave.core.labels import labels_in

_MAJOR, _MINOR = 0.5, 0.8  # the highest resolutions that are tried, which are those that the paper arrived at


class Level(NamedTuple):
    """Each cell's label, which is empty for an outlier, and what led to it. `activity` gives clusters x genes."""

    labels: np.ndarray
    embedding: Embedding
    graph: Graph
    tables: dict[str, pd.DataFrame]
    activity: Callable[[], pd.DataFrame]


def find_level(
    counts: Mapping[str, Counts],
    modalities: Mapping[str, Modality],
    cells: pd.DataFrame,
    options: TypeOptions,
    seed: int,
    within: str = "",
) -> Level:
    """Embed and cluster some cells. Those `within` the major type c2 become c2.1, c2.2 and so on."""
    embedding = embed(modalities, cells, options, seed)
    if not (within or any(data.n_vars for data in embedding.modalities.values())):
        raise InputError("no feature is left to compare the cells by", "Check the bins' cut-offs, and the weights")
    points, graph = embedding.integrated, Graph(embedding.integrated, options.neighbours, seed)
    clusters, trials = np.zeros(len(cells), int), pd.DataFrame(columns=COLUMNS)
    if column := None if within else options.labels:
        names, clusters = np.unique(labels_in(cells, column), return_inverse=True)
    elif embedding.has_signal:
        settings = options.model_copy(update={"resolution": options.subcluster_resolution}) if within else options
        clusters, trials = consensus(points, graph, _MINOR if within else _MAJOR, settings, seed)
    markers = Markers(counts, cells, clusters, options, seed)
    if not column:
        before, clusters = clusters.max(), merge_unmarked(points, clusters, markers, options.min_markers)
        if options.subclusters and not (within or options.resolution):
            clusters = major_types(points, clusters)
        if clusters.max() < before:
            clusters = take_in(clusters, graph.nearest)
        names = _names(clusters, f"{within}." if within else "c")

    found = markers.every(clusters)
    components = [(name, *data.shape, data.uns["components"]) for name, data in embedding.modalities.items()]
    tables = {
        "markers": found.assign(cluster=names[found["cluster"].to_numpy(int)]).sort_values(["cluster", "pvalue"]),
        "resolutions": trials,
        "components": pd.DataFrame(components, columns=["modality", "cells", "features", "components"]),
    }
    for table in tables.values():
        table.insert(0, "within", within)
    return Level(
        np.append(names, "")[clusters],
        embedding,
        graph,
        tables,
        lambda: markers.activity(clusters).rename(index=names.__getitem__),
    )


def _names(clusters: np.ndarray, prefix: str) -> np.ndarray:
    kept = clusters[clusters != OUTLIER]
    names = dict(zip(kept, named_by_size(kept), strict=True))
    return np.array([prefix + names[cluster].removeprefix("c") for cluster in sorted(names)], object)
