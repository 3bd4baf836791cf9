from pathlib import Path

import numpy as np
import pytest
from anndata import AnnData, concat
from scipy import sparse

from cisweave.core.errors import BAD_INPUT, InputError
from cisweave.topics.fit import fit_topics
from cisweave.topics.options import SamplerOptions
from tests.builders import planted_cells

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


def test_sex_chromosomes_do_not_shape_the_model_but_get_their_topics(rng):
    autosome, linked = planted_cells(rng), planted_cells(rng, chrom="chrX_random")
    both = concat([autosome, linked], axis=1)
    model = fit_topics(both, 3, QUICK, seed=1)
    np.testing.assert_array_equal(model.obsm["X_topics"], fit_topics(autosome, 3, QUICK, seed=1).obsm["X_topics"])
    best = model.varm["topic_counts"].argmax(1)
    assert (best[:900] == best[900:]).mean() > 0.98
    np.testing.assert_allclose(model.varm["topic_counts"].sum(1), both.X.sum(0).A1, rtol=1e-4)
    assert fit_topics(both, 3, SamplerOptions(iterations=2, exclude_chromosomes=1), seed=1).var["modelled"].sum() == 900


def test_beta_values_are_cut_at_a_half_or_weighed():
    def tokens(values, levels):
        levels = SamplerOptions(iterations=2, beta_levels=levels)
        return fit_topics(AnnData(np.array(values), uns={"values": "beta"}), 2, levels, seed=1).obs["tokens"].tolist()

    assert tokens([[0.5, 0.51], [1, 1], [0, 0.1]], 1) == [1, 2, 0]
    assert tokens([[0.02, 0.012], [0.04, 0.04], [0, 0.001]], 10) == [8, 20, 0]
    with pytest.raises(InputError, match="Set beta_levels"):
        tokens([[0.02, 0.01]], 1)


def test_the_trace_tells_a_chain_that_still_climbs(rng):
    counts = planted_cells(rng)
    short, long = (fit_topics(counts, 3, SamplerOptions(iterations=sweeps), seed=1).uns for sweeps in (12, 600))
    assert abs(long["topics"]["drift"]) < 0.01 < short["topics"]["drift"]
    assert long["trace"].iloc[-1].tolist() == [600, long["topics"]["log_likelihood"]]


def test_a_fit_in_legs_shows_progress_and_gives_the_very_same_model(cisweave, rng, monkeypatch):
    monkeypatch.setattr("cisweave.cli.topics._SECONDS_BETWEEN_NEWS", 0)
    planted_cells(rng).write_h5ad("x.h5ad")
    command = "topics fit x.h5ad --topics 3 --iterations 30 --checkpoint-minutes 0"
    assert "sweep 29 of 30; about 0:00:00 left" in cisweave(f"{command} --out whole.h5ad")
    for sweep in (8, 16, 24):
        assert f"paused at sweep {sweep}" in cisweave(f"{command} --pause --out legs.h5ad")
    assert "is no checkpoint of this" in cisweave(f"{command} --seed 2 --out legs.h5ad", BAD_INPUT)
    assert "going on from sweep 24" in cisweave(f"{command} --pause --out legs.h5ad")
    assert Path("legs.h5ad").read_bytes() == Path("whole.h5ad").read_bytes()
    assert not list(Path().glob("*.checkpoint"))
