"""UMAP's layout of a neighbour graph (McInnes et al. 2018), with a = b = 1, which is close to a min_dist of 0.3."""

import numpy as np
from scipy import sparse

from cisweave.core.kernel import kernel

_EPOCHS, _REPULSIONS, _LONGEST_STEP = 300, 5, 4


def umap(points: np.ndarray, nearest: np.ndarray, distances: np.ndarray, seed: int) -> np.ndarray:
    """Give two coordinates of points, starting from their principal components, given each one's neighbours."""
    size, neighbours = nearest.shape
    excess, low, high = distances - distances[:, :1], np.zeros((size, 1)), distances[:, -1:] + 1e-12
    for _ in range(20):  # each point gets the width at which its neighbours weigh log2 of their number
        weights = np.exp(-excess / (width := (low + high) / 2))
        is_wide = weights.sum(1, keepdims=True) > np.log2(neighbours)
        low, high = np.where(is_wide, low, width), np.where(is_wide, width, high)
    directed = sparse.csr_array((weights.ravel(), nearest.ravel(), np.arange(size + 1) * neighbours), (size, size))
    edges = (directed + directed.T - directed * directed.T).tocoo()

    centred = np.pad(points - points.mean(0), ((0, 0), (0, 1)))
    places = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -2:]
    places = 10 * places / (np.abs(places).max() or 1) + np.random.default_rng(seed).normal(0, 1e-3, (size, 2))
    _descend(places, edges.row.astype(np.int32), edges.col.astype(np.int32), edges.data.astype(float), np.uint64(seed))
    return places


@kernel
def _descend(places: np.ndarray, heads: np.ndarray, tails: np.ndarray, weights: np.ndarray, state: np.uint64) -> None:
    """Pull each edge's ends together as often as its weight says, and push its head from a few random points."""
    credit = np.zeros(len(weights))
    for epoch in range(_EPOCHS):
        rate = 1 - epoch / _EPOCHS
        for edge, head in enumerate(heads):
            credit[edge] += weights[edge]
            if credit[edge] < 1:
                continue
            credit[edge] -= 1
            for turn in range(1 + _REPULSIONS):
                state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
                other = (
                    np.int64((state >> np.uint64(32)) * np.uint64(len(places)) >> np.uint64(32))
                    if turn
                    else tails[edge]
                )
                x, y = places[head, 0] - places[other, 0], places[head, 1] - places[other, 1]
                square = x * x + y * y
                force = (2 / (square + 0.001) if turn else -2) / (1 + square)
                for axis, distance in enumerate((x, y)):
                    step = rate * min(max(force * distance, -_LONGEST_STEP), _LONGEST_STEP)
                    places[head, axis] += step
                    if not turn:
                        places[other, axis] -= step
