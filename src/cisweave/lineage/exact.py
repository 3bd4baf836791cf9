"""The root-mean-square test of two samples, summed instead of simulated.

In a table [[a, b], [c, d]] of methylated and unmethylated calls, every cell departs from its expectation by
|ad - bc| / N. The null scatters N calls over the table with the observed margins as probabilities, so the first
sample's coverage is binomial, and so then is each sample's methylated count. The p-value is the probability of
a determinant at least as large. It depends only on N, the smaller margins and the determinant, so each distinct
table is summed once.
"""

import numpy as np
import pandas as pd
from numpy import uint64

from cisweave.core.kernel import inlined, kernel

DEEPEST = 1000  # total calls that can be summed
TINY = 1e-290  # the smallest p-value given
_PRECISION = 1e-5  # about this share of a p-value may be left out of its sum


def exact_pvalues(methylated: np.ndarray, coverage: np.ndarray) -> np.ndarray:
    """Test each column of two arrays of 2 samples x sites. No site may have over 1,000 calls."""
    (a, c), (row, other) = methylated, coverage
    calls = row + other
    # N, the smaller column, the smaller row and the determinant, in one number.
    packed = calls << 48 | np.minimum(a + c, calls - a - c) << 36 | np.minimum(row, other) << 24
    which, tables = pd.factorize(packed | np.abs(a * other - c * row))
    order = np.argsort(tables)
    pvalues = np.empty(len(tables))
    pvalues[order] = _pvalues(tables[order])
    return pvalues[which]


@kernel
def _pvalues(tables: np.ndarray) -> np.ndarray:
    """Sum sorted tables. Neighbours share N and the column, and with them the binomial distributions."""
    size = (tables[-1] >> 48) + 1 if len(tables) else 1
    binomial = np.zeros((3, size, size + 2))
    pvalues, tabulated = np.ones(len(tables)), -1
    for index, table in enumerate(tables):
        calls, column, row, determinant = (table >> 48, table >> 36 & 0xFFF, table >> 24 & 0xFFF, table & 0xFFFFFF)
        if determinant == 0:
            continue
        if table >> 36 != tabulated:
            tabulated = table >> 36
            _tabulate(calls, column / calls, binomial)
        # Start from a rough guess at the p-value, and sum more terms if it turns out smaller.
        guess = max(
            0.1 * np.exp(-0.5 * determinant**2 * calls / (row * (calls - row) * column * (calls - column))), TINY
        )
        pvalue = _tail(calls, column, row, determinant, binomial, guess * _PRECISION)
        while pvalue < guess / 10 and guess > TINY:
            guess = max(pvalue, guess**2, TINY)
            pvalue = _tail(calls, column, row, determinant, binomial, guess * _PRECISION)
        pvalues[index] = min(max(pvalue, TINY), 1.0)
    return pvalues


@kernel
def _tabulate(calls: int, rate: float, binomial: np.ndarray) -> None:
    """Fill P(X = k), P(X <= k) and P(X >= k) at [n, k + 1], for X ~ Binomial(n, rate), by Pascal's rule."""
    for kind, (below, above) in enumerate(((0.0, 0.0), (0.0, 1.0), (1.0, 0.0))):
        table = binomial[kind]
        table[0, 0], table[0, 1], table[0, 2] = below, 1.0, above
        for n in range(1, calls):
            last, this = table[n - 1], table[n]
            this[0], this[n + 2] = below, above
            for k in range(1, n + 2):
                this[k] = rate * last[k - 1] + (1 - rate) * last[k]


@kernel
def _tail(calls: int, column: int, row: int, determinant: int, binomial: np.ndarray, cutoff: float) -> float:
    """Sum over the first sample's coverage, outwards from its likeliest value until the terms are negligible."""
    odds, total, norm = row / (calls - row), 0.0, 0.0
    for step in (1, -1):
        first, weight = (row, 1.0) if step > 0 else (row - 1, row / (odds * (calls - row + 1)))
        while weight > cutoff:
            second = calls - first
            if first and second:
                mode = (first + 1) * column // calls
                total += weight * _tail_given(first, second, mode, determinant, binomial, cutoff / weight)
            norm += weight
            weight *= odds * second / (first + 1) if step > 0 else first / (odds * (second + 1))
            first += step
    return total / norm


@inlined
def _tail_given(first: int, second: int, mode: int, determinant: int, binomial: np.ndarray, cutoff: float) -> float:
    """Give the chance of so large a determinant with these two coverages."""
    exactly, at_most, at_least = binomial[0, first], binomial[1, second], binomial[2, second]
    smallest, inverse, total = cutoff * exactly[mode + 1], 1 / first, 0.0
    for step in (1, -1):
        a = mode if step > 0 else mode - 1
        while exactly[uint64(a + 1)] > smallest:
            # The second sample's count is at most `low` or at least `high`. The halves keep rounding errors
            # away from whole numbers.
            low = np.floor((a * second - determinant + 0.5) * inverse)
            high = np.ceil((a * second + determinant - 0.5) * inverse)
            beyond = at_most[uint64(max(int(low) + 1, 0))] + at_least[uint64(min(int(high), second + 1) + 1)]
            total, a = total + exactly[uint64(a + 1)] * beyond, a + step
    return total
