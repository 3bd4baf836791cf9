"""Clusters and maps of cells, from their nearest neighbours."""

import random
from collections.abc import Iterator, Sequence
from functools import cached_property

import igraph
import numpy as np
from scipy import sparse
from scipy.sparse.linalg import aslinearoperator, eigsh
from sklearn.neighbors import NearestNeighbors

from cisweave.core.umap import umap

_DIFFUSION_COMPONENTS = 10


class Graph:
    """Each point's nearest neighbours. Fewer than three points are one cluster, at the origin of every map."""

    def __init__(self, points: np.ndarray, neighbours: int, seed: int) -> None:
        self.size, self._points, self._seed = len(points), points, seed
        if self.size >= 3:
            finder = NearestNeighbors(n_neighbors=min(neighbours, self.size - 1), algorithm="brute")
            self._distances, self.nearest = finder.fit(points).kneighbors()
            self._edges = np.column_stack(
                [np.repeat(np.arange(self.size), self.nearest.shape[1]), self.nearest.ravel()]
            )

    def leiden(self, resolution: float) -> list[str]:
        """Give each point's cluster (Traag et al. 2019)."""
        if self.size < 3:
            return ["c1"] * self.size
        return named_by_size(next(self.partitions(resolution, iterations=10)))

    def partitions(self, resolution: float, iterations: int) -> Iterator[np.ndarray]:
        """Give Leiden's cluster numbers from one random start after another."""
        igraph.set_random_number_generator(random.Random(self._seed))
        while True:
            found = self._network.community_leiden("modularity", resolution=resolution, n_iterations=iterations)
            yield np.array(found.membership, np.int32)

    @cached_property
    def _network(self) -> igraph.Graph:
        # A pair of mutual neighbours keeps both its edges, and so weighs double.
        return igraph.Graph(self.size, self._edges.tolist())

    def tsne(self) -> np.ndarray:
        """Give two coordinates (van der Maaten 2014)."""
        from sklearn.manifold import TSNE

        if self.size < 4 or not np.ptp(self._points, axis=0).any():  # scikit-learn crashes on points with no spread
            return np.zeros((self.size, 2))
        points = np.pad(self._points, ((0, 0), (0, 1)))  # it starts from two principal components
        return TSNE(perplexity=min(30, self.size / 4), random_state=self._seed).fit_transform(points)

    def umap(self) -> np.ndarray:
        """Give two coordinates."""
        if self.size < 3:
            return np.zeros((self.size, 2))
        return umap(self._points, self.nearest, self._distances, self._seed)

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
