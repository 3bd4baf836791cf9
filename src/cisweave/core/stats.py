"""Statistics that several stages share."""

import numpy as np


def benjamini_hochberg(pvalues: np.ndarray, tests: int | None = None) -> np.ndarray:
    """Give q-values. A NaN is no test: it stays NaN, and does not count.

    Given only the p-values up to some bound, of a number of `tests`, the q-values up to that bound are right.
    """
    tested = ~np.isnan(pvalues)
    # Exact tests repeat their p-values, so only the distinct ones are worked on.
    values, times = np.unique(pvalues[tested], return_counts=True)
    adjusted = np.minimum.accumulate((values * (tests or tested.sum()) / np.cumsum(times))[::-1])[::-1]
    return np.append(adjusted, np.nan)[np.searchsorted(values, pvalues)]


def log1p(values: np.ndarray) -> np.ndarray:
    """Give ln(1 + x) by way of double precision, since C libraries round the single one differently."""
    return np.log1p(values, out=np.empty_like(values), dtype=float, casting="same_kind")


def standardise(values: np.ndarray, axis: int) -> np.ndarray:
    """Give Z-scores along an axis; what does not vary becomes 0."""
    centred = values - values.mean(axis, keepdims=True)
    spread = centred.std(axis, keepdims=True)
    return np.divide(centred, spread, out=np.zeros_like(centred), where=spread > 1e-9)


def gini(values: np.ndarray) -> np.ndarray:
    """Give each row's Gini index: 0 if its values are equal, and near 1 if one holds all."""
    count = values.shape[1]
    return np.sort(values, axis=1) @ (2 * np.arange(count) + 1 - count) / (count * values.sum(1))


def rank_sum(own: np.ndarray, others: np.ndarray) -> tuple[float, float]:
    """Give the chance that one of some values beats one of the others, and its Z-score, with no correction for ties."""
    own, others, pairs = np.sort(own), np.sort(others), len(own) * len(others)
    auc = (np.searchsorted(others, own, "left").sum() + np.searchsorted(others, own, "right").sum()) / (2 * pairs)
    return auc, (auc - 0.5) * np.sqrt(12 * pairs / (len(own) + len(others) + 1))
