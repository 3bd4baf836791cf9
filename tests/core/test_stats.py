import numpy as np
from scipy import stats

from cisweave.core.stats import benjamini_hochberg, standardise


def test_qvalues_are_scipys_with_ties_and_untested(rng):
    pvalues = rng.random(300).round(2) ** 3
    qvalues = benjamini_hochberg(np.append(np.nan, pvalues))
    assert np.isnan(qvalues[0])
    np.testing.assert_allclose(qvalues[1:], stats.false_discovery_control(pvalues))


def test_a_constant_has_a_z_score_of_zero(rng):
    values = np.column_stack([rng.random(9), np.full(9, 0.1)])
    np.testing.assert_allclose(standardise(values, 0), np.column_stack([stats.zscore(values[:, 0]), np.zeros(9)]))
