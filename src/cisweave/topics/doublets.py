"""Scores cells by how much they look like two."""

import numpy as np
import pandas as pd
from sklearn.neighbors import NearestNeighbors

from cisweave.topics.model import hellinger


def doublet_scores(counts: np.ndarray, samples: pd.Series | np.ndarray, seed: int) -> np.ndarray:
    """Give the share of simulated doublets among each cell's neighbours, as Scrublet does (Wolock et al. 2019).

    Each sample gets as many doublets as cells, each the summed topic counts of two of its own. Depth is one more
    coordinate, since a doublet holds more tokens than a cell that lies between two types.
    """
    rng, scores = np.random.default_rng(seed), np.full(len(counts), np.nan)
    for rows in pd.DataFrame(counts).groupby(np.asarray(samples, str)).indices.values():
        own = counts[rows]
        both = np.vstack([own, own[rng.integers(len(own), size=(2, len(own)))].sum(0)])
        points = hellinger(both)
        depths = np.log1p(both.sum(1))
        points = np.column_stack([points, depths * points.std(0).mean() / (depths.std() + 1e-9)])
        neighbours = min(max(round(np.sqrt(len(own))), 10), len(both) - 1)
        finder = NearestNeighbors(n_neighbors=neighbours + 1, algorithm="brute").fit(points)
        scores[rows] = (finder.kneighbors(points[: len(own)], return_distance=False)[:, 1:] >= len(own)).mean(1)
    return scores
