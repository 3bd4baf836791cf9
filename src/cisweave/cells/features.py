"""Methylation rates that allow for coverage, and the features that vary most."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from cisweave.core.counts import Counts, read_blocks

_FEWEST_IN_GROUP = 20  # features needed to tell what dispersion is usual


def priors(methylated: np.ndarray, coverage: np.ndarray) -> np.ndarray:
    """Give each cell's beta prior, from the moments of its raw rates, as two columns: its mean and its weight in calls.

    Where the rates are all 0 or 1 the moments give the prior no weight, so it always weighs at least one call.
    """
    features = np.maximum(np.count_nonzero(coverage, axis=1), 1)
    raw = np.divide(methylated, np.maximum(coverage, 1), dtype=np.float32)
    mean = raw.sum(1) / features
    variance = np.square(raw, out=raw).sum(1) / features - mean**2
    weight = np.maximum(mean * (1 - mean) / np.maximum(variance, 1e-12) - 1, 1)
    return np.column_stack([mean, weight]).astype(np.float32)


def posterior_rates(methylated: np.ndarray, coverage: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """Give beta-binomial posterior rates over each cell's mean rate, so that no coverage gives exactly 1."""
    mean, weight = prior[:, :1], prior[:, 1:]
    rates = (methylated.astype(np.float32) / np.where(mean > 0, mean, 1) + weight) / (
        coverage.astype(np.float32) + weight
    )
    rates[mean[:, 0] == 0] = 1
    return rates


def gene_rates(genes: Counts, context: str, rows: np.ndarray) -> Iterator[np.ndarray]:
    """Give some cells' posterior rates of CG or CH in every gene, a block at a time."""
    layers = [read_blocks(genes.layers[f"{kind}_{context}"], rows, len(genes.var)) for kind in ("mc", "cov")]
    return (posterior_rates(mc, cov, priors(mc, cov)) for mc, cov in zip(*layers, strict=True))


class Moments:
    """Each feature's mean, and its variance within batches, from one block of cells after another."""

    def __init__(self, batches: np.ndarray, features: int) -> None:
        self._batches = np.unique(batches, return_inverse=True)[1]
        self._sums, self._squares = np.zeros((self._batches.max() + 1, features)), np.zeros(features)

    def add(self, cells: np.ndarray, values: np.ndarray) -> None:
        """Take the values of the cells of some numbers."""
        for batch in np.unique(own := self._batches[cells]):
            self._sums[batch] += values[own == batch].sum(0)
        self._squares += np.einsum("ij,ij->j", values, values)

    @property
    def mean(self) -> np.ndarray:
        """Over all cells."""
        return self._sums.sum(0) / len(self._batches)

    @property
    def variance(self) -> np.ndarray:
        """Around each batch's own mean, so that what only sets batches apart does not look variable."""
        between = (self._sums**2).T @ (1 / np.bincount(self._batches))
        return np.maximum(self._squares - between, 0) / len(self._batches)


def variable_features(mean: np.ndarray, variance: np.ndarray, coverage: np.ndarray, count: int) -> np.ndarray:
    """Give the columns whose dispersion stands out most among those of like mean and coverage.

    Groups are quantiles, not fixed steps, so that they serve data of any depth.
    """
    if len(mean) <= count:
        return np.arange(len(mean))
    dispersion = pd.Series(np.log(variance / mean + 1e-12))
    steps = int(np.clip(np.sqrt(len(mean) / _FEWEST_IN_GROUP), 1, 10))
    by_mean = np.ceil(pd.Series(mean).rank(method="first", pct=True) * steps)
    by_coverage = np.ceil(pd.Series(coverage).groupby(by_mean).rank(method="first", pct=True) * steps)
    alike = dispersion.groupby([by_mean, by_coverage])
    excess = (dispersion - alike.transform("mean")) / alike.transform("std")
    return np.sort(excess.fillna(0).nlargest(count).index)
