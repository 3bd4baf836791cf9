"""Merges clusters that no markers tell apart, and groups close clusters into major types."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

from cisweave.cells.consensus import OUTLIER
from cisweave.cells.markers import Markers

_MARKERS = 10
_GAP = 4.5  # Ashman's D. Two slices of one continuum score up to 3.5.
_JUMP, _MOST_SUBTYPES = 2, 4


def merge_unmarked(points: np.ndarray, clusters: np.ndarray, markers: Markers, least: int | None) -> np.ndarray:
    """Merge clusters into their nearest, one at a time, until none has too few markers."""
    while clusters.max() > 0:
        centres = _centres(points, clusters)
        distances = squareform(pdist(centres)) + np.diag(np.full(len(centres), np.inf))
        if least is None:
            weakest = next(_alike(points, clusters, distances, markers), None)
        else:
            counts = np.bincount(markers.methylation(clusters)["cluster"].astype(int), minlength=len(centres))
            weakest = int(counts.argmin()) if counts.min() < least else None
        if weakest is None:
            break
        clusters = np.where(clusters == weakest, distances[weakest].argmin(), clusters)
        clusters -= clusters > weakest
    return clusters


def major_types(points: np.ndarray, clusters: np.ndarray) -> np.ndarray:
    """Join clusters that are far closer to each other than to any others. They are subtypes, for the next level."""
    if clusters.max() < 2:
        return clusters
    tree = hierarchy.average(_centres(points, clusters))
    jumps, left = tree[1:, 2] / np.maximum(tree[:-1, 2], 1e-12), np.arange(len(tree), 1, -1)
    jumps[left * _MOST_SUBTYPES < len(tree) + 1] = 0
    if jumps.max() < _JUMP:
        return clusters
    return np.append(hierarchy.cut_tree(tree, left[jumps.argmax()]).ravel(), OUTLIER)[clusters]


def take_in(clusters: np.ndarray, nearest: np.ndarray) -> np.ndarray:
    """Place the outliers that lay between clusters now merged: those whose placed neighbours are all of one."""
    around = clusters[nearest]
    agree = ((around == around.max(1, keepdims=True)) | (around == OUTLIER)).all(1)
    return np.where((clusters == OUTLIER) & agree, around.max(1).clip(0 if clusters.max() == 0 else OUTLIER), clusters)


def _centres(points: np.ndarray, clusters: np.ndarray) -> np.ndarray:
    return pd.DataFrame(points).groupby(clusters).mean().drop(OUTLIER, errors="ignore").to_numpy()


def _alike(points: np.ndarray, clusters: np.ndarray, distances: np.ndarray, markers: Markers) -> Iterator[int]:
    """Give the clusters that neither a gap nor markers part from their nearest, the closest first."""
    for cluster in np.argsort(distances.min(1), kind="stable"):
        pair = [cluster, distances[cluster].argmin()]
        one, other = (points[clusters == each] for each in pair)
        line = one.mean(0) - other.mean(0)
        if line @ line < _GAP * np.sqrt((np.var(one @ line) + np.var(other @ line)) / 2):
            between = markers.methylation(np.where(np.isin(clusters, pair), clusters, OUTLIER))
            if len(between) < _MARKERS:
                yield cluster
