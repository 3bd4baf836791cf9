from itertools import product

import numpy as np
import pytest
from scipy import stats

from cisweave.lineage.approximate import approximate_pvalues
from cisweave.lineage.rms import rms_pvalues
from tests.builders import table


def enumerated(mc_a, cov_a, mc_b, cov_b):
    """Sum methylpy's null over every table, with its statistic as it defines it."""

    def statistic(tables):
        expected = tables.sum(-1, keepdims=True) * tables.sum(-2, keepdims=True) / calls
        return np.sqrt(np.mean((tables - expected) ** 2, axis=(-1, -2)))

    observed, calls = np.array([[mc_a, cov_a - mc_a], [mc_b, cov_b - mc_b]]), cov_a + cov_b
    tables = np.array([(*cells, calls - sum(cells)) for cells in product(range(calls + 1), repeat=3)])
    tables = tables[tables[:, 3] >= 0]
    null = stats.multinomial(calls, np.outer(observed.sum(1), observed.sum(0)).ravel() / calls**2)
    return null.pmf(tables[statistic(tables.reshape(-1, 2, 2)) >= statistic(observed) - 1e-9]).sum()


def test_equals_the_sum_over_every_table(rng):
    coverage = np.hstack([rng.integers(1, 14, (2, 40)), [[50, 30], [50, 30]]])
    methylated = np.hstack([rng.binomial(coverage[:, :40], rng.random((2, 40))), [[50, 30], [0, 23]]])
    expected = list(map(enumerated, methylated[0], coverage[0], methylated[1], coverage[1], strict=True))
    np.testing.assert_allclose(rms_pvalues(methylated, coverage), expected, rtol=1e-3)


def simulated(methylated, coverage, rng, times=100_000):
    """Draw methylpy's null."""

    def statistic(counts, calls):
        return ((counts - calls * counts.sum(-1, keepdims=True) / coverage.sum()) ** 2).sum(-1)

    level = methylated.sum() / coverage.sum()
    cells = rng.multinomial(coverage.sum(), np.outer([level, 1 - level], coverage).ravel() / coverage.sum(), times)
    counts, others = np.split(cells, 2, axis=1)
    return np.mean(statistic(counts, counts + others) >= statistic(methylated, coverage) - 1e-9)


@pytest.mark.parametrize(
    ("depths", "factor"), [((700, 900), 1.3), ((4000, 300), 1.3), ((20, 40, 60), 2), ((15, 20, 25, 30, 40, 60), 2)]
)
def test_the_approximation_is_near_the_simulated_null(rng, depths, factor):
    coverage = rng.poisson(depths, (60, len(depths))).T
    levels = rng.uniform(0.3, 0.8, 60) + rng.normal(0, 0.6, coverage.shape) / np.sqrt(coverage)
    methylated = rng.binomial(coverage, levels.clip(0, 1))
    ours = approximate_pvalues(methylated, coverage)
    for site in (chosen := np.flatnonzero((ours > 1e-3) & (ours < 0.2))[:12]):
        assert 1 / factor < ours[site] / simulated(methylated[:, site], coverage[:, site], rng) < factor
    assert len(chosen) == 12


@pytest.mark.parametrize(
    "depths",
    [(5, 5), (60, 60), (150, 250), (4, 3000), (5000, 5000), (10**9, 10**9), (7, 12, 50), (4, 8, 16) * 4],
    ids=str,
)
def test_null_sites_are_not_called_too_often_at_any_depth(rng, depths):
    coverage = rng.poisson(depths, (40_000, len(depths))).T + 1
    pvalues = rms_pvalues(rng.binomial(coverage, rng.beta(4, 1, 40_000)), coverage)
    assert ((pvalues > 0) & (pvalues <= 1)).all()
    for level in (0.05, 0.001):
        assert stats.binomtest(np.sum(pvalues <= level), 40_000, level, "greater").pvalue > 0.001


def test_deep_sites_keep_their_signal():
    pvalues = rms_pvalues(
        np.array([[4000, 10**9, 0], [2000, 0, 10**6]]), np.array([[5000, 10**9, 20], [5000, 10**9, 10**6]])
    )
    assert ((pvalues > 0) & (pvalues < 1e-10)).all()


def test_agrees_with_methylpys_simulations(data):
    theirs = table(data / "methyl/methylpy_mouse_P0_bulk/expected/FB1_vs_HT1_rms_results.tsv.gz")
    ours = rms_pvalues(theirs[["mc_FB_1", "mc_HT_1"]].to_numpy().T, theirs[["h_FB_1", "h_HT_1"]].to_numpy().T)
    assert np.median(ours / theirs["pvalue"]) == pytest.approx(1, abs=0.03)
    assert np.corrcoef(np.log(ours.clip(1 / 3000)), np.log(theirs["pvalue"]))[0, 1] > 0.99
