"""Methylation rates that allow for coverage, and the features that vary most."""

import numpy as np
import pandas as pd

_FEWEST_IN_GROUP = 20  # features needed to tell what dispersion is usual


def posterior_rates(methylated: np.ndarray, coverage: np.ndarray) -> np.ndarray:
    """Give beta-binomial posterior rates over each cell's mean rate, so that no coverage gives exactly 1.

    Each cell's prior comes from the moments of its raw rates. Where those rates are all 0 or 1 the moments give
    the prior no weight, so it always weighs at least as much as one call.
    """
    covered = coverage > 0
    features = np.maximum(covered.sum(1, keepdims=True), 1)
    raw = methylated / np.maximum(coverage, 1).astype(np.float32)
    mean = raw.sum(1, keepdims=True) / features
    variance = np.sum((raw - mean) ** 2, axis=1, keepdims=True, where=covered) / features
    weight = np.maximum(mean * (1 - mean) / np.maximum(variance, 1e-12) - 1, 1)
    posterior = (methylated + mean * weight) / (coverage + weight)
    return np.divide(posterior, mean, out=np.ones_like(posterior), where=mean > 0).astype(np.float32)


def variable_features(rates: np.ndarray, coverage: np.ndarray, count: int) -> np.ndarray:
    """Give the columns whose dispersion stands out most among those of like mean and coverage.

    Groups are quantiles, not fixed steps, so that they serve data of any depth.
    """
    if rates.shape[1] <= count:
        return np.arange(rates.shape[1])
    mean = pd.Series(rates.mean(0))
    dispersion = np.log(rates.var(0) / mean + 1e-12)
    steps = int(np.clip(np.sqrt(len(mean) / _FEWEST_IN_GROUP), 1, 10))
    by_mean = np.ceil(mean.rank(method="first", pct=True) * steps)
    by_coverage = np.ceil(pd.Series(coverage.mean(0)).groupby(by_mean).rank(method="first", pct=True) * steps)
    alike = dispersion.groupby([by_mean, by_coverage])
    excess = (dispersion - alike.transform("mean")) / alike.transform("std")
    return np.sort(excess.fillna(0).nlargest(count).index)
