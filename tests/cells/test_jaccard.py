import numpy as np

from cisweave.cells.jaccard import jaccard_residuals
from tests.builders import planted_cells


def test_residuals_tell_kinds_and_not_depth_and_are_not_of_all_pairs(rng):
    cells = planted_cells(rng, cells=1500)
    residuals, landmarks = jaccard_residuals(cells.X, np.arange(1500), np.ones(900, bool))
    assert residuals.shape == (1500, 1000)
    kinds, depths = cells.obs["kind"].to_numpy(), cells.X.getnnz(1)
    is_alike = kinds[:, None] == kinds[landmarks]
    assert residuals[is_alike].min(initial=np.inf, where=residuals[is_alike] != 0) > np.median(residuals[~is_alike])

    shuffled = cells.X.toarray()
    residuals, _ = jaccard_residuals(type(cells.X)(rng.permuted(shuffled, axis=1)), np.arange(1500), np.ones(900, bool))
    assert np.abs(residuals[depths > np.median(depths)].mean() - residuals[depths <= np.median(depths)].mean()) < 0.001
