import numpy as np
import pytest
from anndata import AnnData
from scipy import stats
from sklearn.metrics import silhouette_score

from cisweave.topics.describe import describe_regions, describe_topics
from cisweave.topics.options import RegionOptions
from cisweave.topics.regions import binarise, score_regions
from tests.builders import model_of, planted_cells


@pytest.fixture
def model(rng):
    counts = rng.poisson(1, (1000, 4)).astype(np.float32)
    counts[:10, 0], counts[10:20] = 60, 100
    model = AnnData(np.zeros((0, 1000)), varm={"topic_counts": counts})
    score_regions(model)
    return model


@pytest.mark.parametrize("binarisation", ["gamma", "otsu", "top"])
def test_a_topic_keeps_its_own_regions_and_not_those_open_everywhere(model, binarisation):
    chosen = binarise(model, RegionOptions(binarisation=binarisation, gamma_quantile=0.99, top_regions=10))
    assert list(np.flatnonzero(chosen[:, 0])) == list(range(10))


def test_the_thresholds_are_those_of_a_gamma_fit_and_of_least_variance_within(model):
    scores = model.varm["topic_scores"][:, 1].astype(float)
    gamma = stats.gamma(scores.mean() ** 2 / scores.var(), scale=scores.var() / scores.mean())
    assert list(binarise(model, RegionOptions(gamma_quantile=0.9))[:, 1]) == list(scores > gamma.ppf(0.9))

    sides = [scores > edge for edge in np.arange(1, 100) / 100]
    best = min(sides, key=lambda side: sum(scores[each].var() * each.sum() for each in (side, ~side)))
    assert (binarise(model, RegionOptions(binarisation="otsu"))[:, 1] == best).mean() > 0.98


@pytest.mark.parametrize(("kinds", "is_real"), [(3, True), (1, False)])
def test_planted_topics_are_stable_across_seeds_and_those_of_noise_are_not(rng, kinds, is_real):
    counts = planted_cells(rng, kinds)
    model, *replicates = (model_of(counts, seed=seed) for seed in (1, 2, 3))
    stability = describe_topics(model, binarise(model, RegionOptions()), replicates, [*"abc"])["stability"]
    assert stability.min() > 0.9 if is_real else stability.max() < 0.5


def test_the_region_embedding_keeps_topics_apart(rng):
    model = model_of(planted_cells(rng))
    chosen = binarise(model, RegionOptions(binarisation="top", top_regions=60))
    mapped = describe_regions(model, chosen, [*"abc"], 1).assign(kind=model.var["kind"]).dropna()
    assert len(mapped) == 180
    assert mapped.groupby("kind")["best_topic"].nunique().tolist() == [1, 1, 1]
    assert silhouette_score(mapped[["umap_1", "umap_2"]], mapped["kind"]) > 0.5
