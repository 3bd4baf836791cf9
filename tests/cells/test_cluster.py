import numpy as np
import pandas as pd
import pytest
from anndata import AnnData
from sklearn.metrics import adjusted_rand_score

from cisweave.cells.cluster import cluster_methylomes
from cisweave.cells.options import EmbeddingOptions
from cisweave.core.intervals import named, tile
from cisweave.core.options import GraphOptions

TYPE, SEX = np.arange(120) % 2, np.arange(120) // 60


@pytest.fixture
def bins(rng):
    """Two types that differ in mCG alone, two sexes that differ more, and a first cell that is all but empty."""
    levels = np.hstack([rng.uniform(0.6, 0.9, (2, 100))[TYPE], rng.uniform(0.1, 0.9, (2, 100))[SEX]])
    coverage = rng.poisson(60, levels.shape)
    coverage[0] //= 50
    layers = {"mc_CG": rng.binomial(coverage, levels), "mc_CH": rng.binomial(coverage, 0.005)}
    cells = pd.DataFrame({"type": ["a", "b"] * 59 + ["a", ""]}, [f"cell{number}" for number in range(120)])
    features = named(tile({"chr1": 100, "chrX": 100}, 1))
    return AnnData(obs=cells, var=features, layers=layers | {"cov_CG": coverage, "cov_CH": coverage})


def test_finds_types_without_mch_and_whatever_the_donors_sex(bins):
    cells = cluster_methylomes(bins, EmbeddingOptions(), GraphOptions(), seed=1)
    assert list(cells.obs_names) == list(bins.obs_names[1:])
    assert adjusted_rand_score(TYPE[1:], cells.obs["cluster"]) == 1


def test_the_users_labels_decide_which_cells_stay(bins):
    cells = cluster_methylomes(bins, EmbeddingOptions(labels="Type"), GraphOptions(), seed=1)
    assert cells.obs["cluster"].to_dict() == bins.obs["type"][:-1].to_dict()
