"""Statistics that several stages share."""

import numpy as np


def benjamini_hochberg(pvalues: np.ndarray) -> np.ndarray:
    """Give q-values. A NaN is no test: it stays NaN, and does not count."""
    tested = ~np.isnan(pvalues)
    # Exact tests repeat their p-values, so only the distinct ones are worked on.
    values, times = np.unique(pvalues[tested], return_counts=True)
    adjusted = np.minimum.accumulate((values * tested.sum() / np.cumsum(times))[::-1])[::-1]
    return np.append(adjusted, np.nan)[np.searchsorted(values, pvalues)]


def standardise(values: np.ndarray, axis: int) -> np.ndarray:
    """Give Z-scores along an axis; what does not vary becomes 0."""
    centred = values - values.mean(axis, keepdims=True)
    spread = centred.std(axis, keepdims=True)
    return np.divide(centred, spread, out=np.zeros_like(centred), where=spread > 1e-9)
