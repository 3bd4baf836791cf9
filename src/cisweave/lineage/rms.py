"""methylpy's root-mean-square test (Schultz et al. 2015), with no simulation and so no floor to its p-values."""

import numpy as np

from cisweave.lineage.exact import DEEPEST, exact_pvalues

_CHEAP = 200  # total calls up to which every site of two samples is summed
_DECISIVE = 1e-12, 0.05  # a deeper site is summed if its approximate p-value lies between these


def rms_pvalues(methylated: np.ndarray, coverage: np.ndarray) -> np.ndarray:
    """Test each column of two int64 arrays of samples x sites. At least two samples must cover every site."""
    calls, pvalues = coverage.sum(0), np.ones(coverage.shape[1])
    is_pair = len(coverage) == 2
    is_exact = is_pair & (calls <= _CHEAP)
    if not is_exact.all():
        from cisweave.lineage.approximate import approximate_pvalues

        pvalues[~is_exact] = approximate_pvalues(methylated.compress(~is_exact, 1), coverage.compress(~is_exact, 1))
        is_exact |= is_pair & (calls <= DEEPEST) & (_DECISIVE[0] < pvalues) & (pvalues < _DECISIVE[1])
    if is_exact.any():
        pvalues[is_exact] = exact_pvalues(methylated.compress(is_exact, 1), coverage.compress(is_exact, 1))
    return pvalues


def residuals(methylated: np.ndarray, coverage: np.ndarray) -> np.ndarray:
    """Give each sample's departure from its expected count, in standard errors, as sites x samples like the counts."""
    total = coverage.sum(1, keepdims=True)
    level = methylated.sum(1, keepdims=True) / total
    spread = np.sqrt(coverage * level * (1 - level) * (1 - coverage / total))
    return np.divide(methylated - coverage * level, spread, out=np.zeros(spread.shape), where=spread > 0)
