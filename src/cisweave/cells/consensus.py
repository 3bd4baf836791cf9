"""Clusters that many Leiden runs agree on and a forest can learn, at the highest resolution that gives such."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.cluster import dbscan
from sklearn.neighbors import sort_graph_by_row_values

from cisweave.cells.forest import eliminate, grow
from cisweave.cells.options import ConsensusOptions
from cisweave.core.graph import Graph

OUTLIER = -1
COLUMNS = ["resolution", "runs", "clusters", "outliers", "accuracy", "passed"]

_STEPS = (1, 0.8, 0.6, 0.4, 0.2, 0.1)  # of the highest resolution
_RADII = (0.01, 0.03, 0.06, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5)  # shares of the runs that may part two neighbours
_TRIAL_RUNS = 20  # what a resolution must pass before it gets all the runs
_SMALLEST = 10  # cells of a cluster


class Consensus(NamedTuple):
    """Each cell's cluster number or OUTLIER, and a row for each trial of a resolution."""

    clusters: np.ndarray
    trials: pd.DataFrame


def consensus(points: np.ndarray, graph: Graph, highest: float, options: ConsensusOptions, seed: int) -> Consensus:
    """Search from the highest resolution down. If none meets the three criteria, all cells are one cluster.

    A resolution that the options give is taken whether it meets them or not.
    """
    resolutions = [options.resolution] if options.resolution else [round(highest * step, 6) for step in _STEPS]
    stages = [options.runs] if options.resolution else sorted({min(_TRIAL_RUNS, options.runs), options.runs})
    trials = []
    for resolution in resolutions if len(points) >= 2 * _SMALLEST else ():
        runs, partitions = [], graph.partitions(resolution, iterations=2)  # type: ignore[var-annotated]
        for count in stages:
            runs += islice(partitions, count - len(runs))
            clusters, outliers, accuracy = _best(points, _versions(runs, graph.nearest), options.max_outliers, seed)
            found = clusters.max() + 1
            is_large = len(points) >= options.min_cluster_size * found
            passed = is_large and outliers < options.max_outliers and accuracy > options.min_accuracy
            trials.append((resolution, count, found, outliers, accuracy, passed))
            if not passed:
                break
        if passed or options.resolution:
            return Consensus(clusters, pd.DataFrame(trials, columns=COLUMNS))
    return Consensus(np.zeros(len(points), int), pd.DataFrame(trials, columns=COLUMNS))


def _versions(runs: list[np.ndarray], nearest: np.ndarray) -> Iterator[np.ndarray]:
    """Give DBSCAN's clusters of the runs' Hamming distance, once for each number of clusters that some run could have.

    Only nearest neighbours are compared, so there is no matrix of all pairs.
    """
    parted = np.zeros(nearest.shape, np.int32)
    for run in runs:
        parted += run[nearest] != run[:, None]
    # Sparse matrices lose their zeros, so each distance is lengthened by 1.
    size, count = nearest.shape
    matrix = sparse.csr_matrix(
        (1 + parted.ravel() / len(runs), nearest.ravel(), np.arange(size + 1) * count), (size, size)
    )
    matrix = sort_graph_by_row_values(matrix.maximum(matrix.T) + sparse.eye(size), warn_when_not_sorted=False)
    versions = {}
    for radius in _RADII:  # the widest is kept of those with equally many clusters, as it has the fewest outliers
        clusters = dbscan(matrix, 1 + radius, min_samples=count // 2 + 1, metric="precomputed")[1]
        is_kept = np.append(np.bincount(clusters[clusters >= 0]) >= _SMALLEST, False)
        versions[is_kept.sum()] = np.where(is_kept, np.cumsum(is_kept) - 1, OUTLIER)[clusters]
    seen = [np.sum(np.bincount(run) >= _SMALLEST) for run in runs]
    beyond = {found: max(min(seen) - found, found - max(seen), 0) for found in versions}
    return (versions[found] for found in versions if beyond[found] == min(beyond.values()))


def _best(
    points: np.ndarray, versions: Iterator[np.ndarray], most: float, seed: int
) -> tuple[np.ndarray, float, float]:
    """Of the versions with few outliers, choose the one that a forest learns best.

    Gives it with the outliers that the forest is sure of rescued, their share before that, and the accuracy.
    """
    grown = [(each, np.mean(each == OUTLIER), grow(points, each, seed)) for each in versions if each.max() > 0]
    if not grown:
        return np.zeros(len(points), int), 0, 1
    clusters, outliers, forest = max(grown, key=lambda version: (version[1] < most, version[2].accuracy))
    forest = eliminate(points, clusters, forest, seed)
    is_rescued = (clusters == OUTLIER) & (forest.chances.max(1) > 0.5)
    return np.where(is_rescued, forest.chances.argmax(1), clusters), outliers, forest.accuracy
