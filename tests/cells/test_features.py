import numpy as np

from cisweave.cells.features import posterior_rates, priors, variable_features


def test_posteriors_follow_the_papers_formula(rng):
    coverage = rng.integers(20, 60, (1, 50))
    methylated = rng.binomial(coverage, rng.beta(8, 3, 50))
    mean, variance = (methylated / coverage).mean(), (methylated / coverage).var()
    alpha = mean * (mean * (1 - mean) / variance - 1)
    beta = alpha * (1 - mean) / mean
    expected = (methylated + alpha) / (coverage + alpha + beta) / mean
    np.testing.assert_allclose(posterior_rates(methylated, coverage, priors(methylated, coverage)), expected, rtol=1e-4)


def test_degenerate_cells_give_no_nan_and_no_coverage_gives_one():
    methylated, coverage = np.array([[1, 0, 0], [1, 1, 0], [0, 0, 0], [0, 0, 0]]), np.array([[1, 1, 0]] * 3 + [[0] * 3])
    rates = posterior_rates(methylated, coverage, priors(methylated, coverage))
    assert np.isfinite(rates).all()
    np.testing.assert_allclose(rates[coverage == 0], 1)


def test_variable_features_are_the_planted_ones_and_then_not_the_shallow_ones(rng):
    coverage = np.tile(np.append([150] * 20, rng.integers(10, 300, 2000)), (80, 1))
    levels = np.full(coverage.shape, 0.7)
    levels[:40, :20], levels[40:, :20] = 0.6, 0.8
    rates = rng.binomial(coverage, levels) / coverage
    chosen = variable_features(rates.mean(0), rates.var(0), coverage.mean(0), 200)
    assert list(chosen[:20]) == list(range(20))
    assert np.median(coverage[0, chosen[20:]]) > 100
