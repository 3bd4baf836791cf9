"""The root-mean-square test of any number of samples, at any depth, in closed form.

The statistic is the sum of each sample's squared departure from its expected count. Were the counts normal, it would
be a weighted sum of chi-squares, whose tail three moments give (Pearson 1959). Counts near 0% or 100% are skewed,
so the statistic is first scaled by the table's deviance over its chi-square, as in a saddlepoint approximation. The
statistic is blind to direction, so the tails of the table and of its mirror image are averaged.
"""

import numpy as np
from scipy.special import chdtrc, erfc

from cisweave.core.kernel import inlined, kernel
from cisweave.lineage.exact import TINY

# Two corrections for few calls, chosen so that simulated null sites are not called too often: each departure is
# shortened by about this many calls, and the deviance is discounted by one call for each sample.
_CONTINUITY = 1 / 16


def approximate_pvalues(methylated: np.ndarray, coverage: np.ndarray) -> np.ndarray:
    """Test each column of two arrays of samples x sites. At least two samples must cover every site."""
    found = _chi_squares(methylated, coverage)
    # Two samples have one degree of freedom, whose tail erfc gives many times faster.
    tails = erfc(np.sqrt(found[1:] / 2)) if len(coverage) == 2 else chdtrc(found[0], found[1:])
    return np.maximum(tails.mean(0), TINY)


@kernel
def _chi_squares(methylated: np.ndarray, coverage: np.ndarray) -> np.ndarray:
    """Give each site's degrees of freedom, and its statistic in both directions, as rows."""
    found = np.zeros((3, coverage.shape[1]))
    found[0] = 1
    for site in range(coverage.shape[1]):
        counts, calls = methylated[:, site], coverage[:, site]
        total, squares = calls.sum(), 0.0
        level = counts.sum() / total
        for sample in range(len(calls)):
            squares += (counts[sample] - calls[sample] * level) ** 2
        shortened = 1 - _CONTINUITY * np.sqrt(2 / squares)
        if shortened > 0:
            first, second, third = _traces(calls, total)
            scale, found[0, site] = third / second, second**3 / third**2
            for row, step in ((1, shortened), (2, -shortened)):
                statistic = squares * shortened**2 * _skew(counts, calls, level, step)
                found[row, site] = max((statistic - first) / scale + found[0, site], 0)
    return found


@inlined
def _traces(calls: np.ndarray, total: int) -> tuple[float, float, float]:
    """Give the traces of the first three powers of the departures' covariance, diag(n) - nn'/N."""
    # Summed as products of n (N - n), which do not cancel when one sample has nearly all the calls.
    first = second = third = squares = cubes = 0.0
    for own in calls:
        share = own / total
        variance, square = own * (1 - share), own * share
        first, second, third = first + variance, second + variance**2 + 2 * square * squares, third + variance**3
        third += 3 * square * (variance * squares + cubes)
        cubes += square * (variance - 2 * squares)
        squares += square
    return first, second, third


@inlined
def _skew(counts: np.ndarray, calls: np.ndarray, level: float, step: float) -> float:
    """Give the deviance over the sum of squared departures per call, when the departures are multiplied by `step`."""
    deviance, squares, samples, total = 0.0, 0.0, 0, 0
    for sample, own in enumerate(calls):
        if own:
            rate = min(max(level + step * (counts[sample] / own - level), 1e-12), 1 - 1e-12)
            deviance += 2 * own * (rate * np.log(rate / level) + (1 - rate) * np.log((1 - rate) / (1 - level)))
            squares, samples, total = squares + own * (rate - level) ** 2, samples + 1, total + own
    return deviance / squares / (1 + samples / total)
