"""Clusters and maps of cells, from their nearest neighbours."""

import random
from collections.abc import Sequence

import igraph
import numpy as np
from scipy import sparse
from scipy.sparse.linalg import aslinearoperator, eigsh
from sklearn.neighbors import NearestNeighbors

from cisweave.core.options import GraphOptions
from cisweave.core.umap import umap

_DIFFUSION_COMPONENTS = 10


class Graph:
    """Each point's nearest neighbours. Fewer than three points are one cluster, at the origin of every map."""

    def __init__(self, points: np.ndarray, options: GraphOptions, seed: int) -> None:
        self.size, self._points, self._options, self._seed = len(points), points, options, seed
        if self.size >= 3:
            finder = NearestNeighbors(n_neighbors=min(options.neighbours, self.size - 1), algorithm="brute")
            self._distances, nearest = finder.fit(points).kneighbors()
            self._edges = np.column_stack([np.repeat(np.arange(self.size), nearest.shape[1]), nearest.ravel()])

    def leiden(self) -> list[str]:
        """Give each point's cluster (Traag et al. 2019)."""
        if self.size < 3:
            return ["c1"] * self.size
        igraph.set_random_number_generator(random.Random(self._seed))
        # A pair of mutual neighbours keeps both its edges, and so weighs double.
        communities = igraph.Graph(self.size, self._edges.tolist()).community_leiden(
            "modularity", resolution=self._options.resolution, n_iterations=10
        )
        return named_by_size(communities.membership)

    def umap(self) -> np.ndarray:
        """Give two coordinates."""
        if self.size < 3:
            return np.zeros((self.size, 2))
        return umap(self._points, self._edges[:, 1].reshape(self.size, -1), self._distances, self._seed)

    def diffusion_map(self) -> np.ndarray:
        """Give the leading components of a random walk, with local widths and no density (Haghverdi et al. 2016)."""
        if self.size < 3:
            return np.zeros((self.size, 1))
        widths = np.median(self._distances, axis=1) + 1e-12
        affinity = np.exp(-(self._distances.ravel() ** 2) / (widths[self._edges] ** 2).sum(1))
        walk = sparse.csr_array((affinity, self._edges.T), (self.size, self.size))
        walk = walk.maximum(walk.T) + sparse.eye_array(self.size)
        for power in (1, 0.5):  # the first removes the density, and the second leaves a symmetric form of the walk
            scale = sparse.diags_array(walk.sum(1) ** -power)
            walk = scale @ walk @ scale
        steady = aslinearoperator(1 / scale.diagonal()[:, None] / np.linalg.norm(1 / scale.diagonal()))
        start, count = np.random.default_rng(self._seed).random(self.size), min(_DIFFUSION_COMPONENTS, self.size - 1)
        values, vectors = eigsh(aslinearoperator(walk) - steady @ steady.T, count, which="LA", v0=start)
        return (scale @ vectors * values)[:, ::-1]


def named_by_size(clusters: Sequence[int] | np.ndarray) -> list[str]:
    """Name numbered clusters c1, c2, ... from the largest down."""
    rank = np.argsort(np.argsort(-np.bincount(clusters), kind="stable"))
    return [f"c{rank[member] + 1}" for member in clusters]
