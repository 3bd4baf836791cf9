import numpy as np
import pandas as pd
import pytest
from anndata import AnnData
from sklearn.metrics import adjusted_rand_score

from benchmarks.planted import planted_counts
from cisweave.cells.cluster import find_cell_types
from cisweave.cells.options import TypeOptions
from cisweave.core.intervals import named, tile
from cisweave.matrix.levels import cell_levels
from tests.builders import regions

TYPE, SEX = np.arange(120) % 2, np.arange(120) // 60


def cluster(counts, blacklist=None, **options):
    return find_cell_types(counts, TypeOptions(tsne=False, **options), blacklist=blacklist, seed=1)


def agreement(cells):
    return [adjusted_rand_score(cells[a], cells[b]) for a, b in [("type", "cluster"), ("subtype", "subcluster")]]


@pytest.fixture
def bins(rng):
    """Two types that differ in mCG alone, two sexes that differ more, and a first cell that is all but empty."""
    levels = np.hstack([rng.uniform(0.6, 0.9, (2, 100))[TYPE], rng.uniform(0.1, 0.9, (2, 100))[SEX]])
    coverage = rng.poisson(60, levels.shape)
    coverage[0] //= 50
    layers = {"mc_CG": rng.binomial(coverage, levels), "mc_CH": rng.binomial(coverage, 0.005)}
    layers |= {"cov_CG": coverage, "cov_CH": coverage}
    cells = pd.DataFrame({"type": ["a", "b"] * 59 + ["a", ""]}, [f"cell{number}" for number in range(120)])
    cells = cells.assign(**cell_levels({name: values.sum(1) for name, values in layers.items()}))
    return AnnData(obs=cells, var=named(tile({"chr1": 100, "chrX": 100}, 1)), layers=layers)


def test_finds_types_without_mch_and_whatever_the_donors_sex(bins):
    found = cluster({"bins": bins})
    assert list(found.cells.obs_names) == list(bins.obs_names[1:])
    assert adjusted_rand_score(TYPE[1:], found.cells.obs["cluster"]) == 1
    assert found.tables["left_out"]["reason"].item().startswith("cg_calls")


def test_bins_that_are_blacklisted_or_too_deep_are_not_used(bins):
    for layer in ("mc_CG", "cov_CG"):
        bins.layers[layer][:, 50] *= 10
    used = cluster({"bins": bins}, regions(("chr1", 0, 10))).modalities["mCG"].var
    assert set(used["start"]) == set(range(10, 100)) - {50}


def test_the_users_labels_decide_which_cells_stay(bins):
    assert cluster({"bins": bins}, labels="Type").cells.obs["cluster"].to_dict() == bins.obs["type"][:-1].to_dict()


def test_recovers_types_and_subtypes_across_a_batch_effect_and_uneven_depth(rng):
    counts = planted_counts(rng, 800)
    assert min(agreement(cluster(counts).cells.obs)) > 0.95
    assert agreement(cluster(counts, integration="none", runs=20).cells.obs)[1] < 0.8


@pytest.mark.parametrize("batch_effect", [0, 0.5])
def test_one_population_is_one_cluster(rng, batch_effect):
    found = cluster(planted_counts(rng, 600, types=1, subtypes=1, batch_effect=batch_effect))
    assert set(found.cells.obs["subcluster"]) == {"c1.1"}
    assert found.tables["markers"].empty


def test_clusters_with_too_few_markers_merge(rng):
    counts = planted_counts(rng, 300, types=3, subtypes=1, features=500)
    found = [cluster(counts, min_markers=least, runs=20).cells.obs["cluster"].nunique() for least in (10, 100)]
    assert found == [3, 1]
