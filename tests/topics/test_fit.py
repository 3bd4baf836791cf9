import numpy as np
import pytest
from anndata import AnnData
from scipy import sparse

from cisweave.core.errors import InputError
from cisweave.topics.fit import fit_topics
from cisweave.topics.options import SamplerOptions

QUICK = SamplerOptions(iterations=60, alpha=1)


def test_finds_planted_topics_in_the_matrixs_own_order(rng):
    cell_kind, region_kind = rng.integers(3, size=90), rng.integers(3, size=300)
    is_open = (cell_kind[:, None] == region_kind) & (rng.random((90, 300)) < rng.uniform(0.3, 0.9, 300))
    model = fit_topics(AnnData(is_open), 3, QUICK, seed=1)
    topic_of_kind = np.array([model.obsm["X_topics"][cell_kind == kind].mean(0).argmax() for kind in range(3)])
    np.testing.assert_array_equal(model.obsm["X_topics"].argmax(1), topic_of_kind[cell_kind])
    np.testing.assert_array_equal(model.varm["topic_counts"].argmax(1), topic_of_kind[region_kind])
    np.testing.assert_allclose(model.varm["topic_counts"].sum(1), is_open.sum(0), rtol=1e-5)


def test_only_the_seed_and_what_is_open_decide_the_model(rng):
    def topics_of(counts, seed):
        return fit_topics(AnnData(counts), 4, QUICK, seed=seed).obsm["X_topics"]

    counts = sparse.csr_matrix(rng.integers(1, 5, (20, 50)))
    counts.data[::3] = 0  # stored zeros
    with_closed_regions = np.pad(counts.toarray() > 0, ((0, 0), (0, 5)))
    np.testing.assert_array_equal(topics_of(counts, 1), topics_of(with_closed_regions, 1))
    assert not np.array_equal(topics_of(counts, 1), topics_of(counts, 2))


@pytest.mark.parametrize("value", [0, -1, np.nan])
def test_refuses_what_is_not_counts(value):
    with pytest.raises(InputError, match="Give raw counts"):
        fit_topics(AnnData(np.full((2, 2), value)), 2, QUICK, seed=1)
