"""Open chromatin in one cell, from runs of methylated GpC (Luo et al. 2019)."""

import numpy as np

from cisweave.core.kernel import kernel


@kernel
def methylated_runs(sites: np.ndarray, span: int) -> tuple[np.ndarray, int]:
    """Find three consecutive methylated sites that span less than `span` bases.

    Gives each run's middle position, and how many triples of sites lay close enough to be a run. A site is
    methylated if at least half its calls are.
    """
    middles, found, chances = np.empty(len(sites), np.int32), 0, 0
    first = second = -span
    streak = 0
    for site in sites:
        if site["coverage"] > 0:
            streak = (streak + 1) * (2 * np.int64(site["methylated"]) >= site["coverage"])
            is_close = site["position"] - first < span
            middles[found] = second
            found, chances = found + (is_close & (streak >= 3)), chances + is_close
            first, second = second, site["position"]
    return middles[:found], chances


def false_discovery_rate(tallies: np.ndarray) -> np.ndarray:
    """Estimate the share of GCY runs that endogenous mCH explains, from [..., (GCY, HCY), (runs, chances)].

    The enzyme leaves HCY alone, so its runs are all false. HCY sites are several times as many as GCY, so the
    two are compared as runs per chance.
    """
    with np.errstate(invalid="ignore", divide="ignore"):
        rates = tallies[..., 0] / tallies[..., 1]
        return np.minimum(rates[..., 1] / rates[..., 0], 1)
