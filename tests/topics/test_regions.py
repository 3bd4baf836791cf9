import numpy as np
from anndata import AnnData
from scipy import stats

from cisweave.core.intervals import named, tile
from cisweave.topics.regions import score_regions, topic_region_sets


def test_a_topic_keeps_its_own_regions_and_not_those_open_everywhere(rng):
    counts = rng.poisson(1, (1000, 4)).astype(np.float32)
    counts[:10, 0], counts[10:20] = 60, 100
    model = AnnData(var=named(tile({"chr1": 1000}, 1)).assign(open_cells=1), varm={"topic_counts": counts})
    score_regions(model)
    assert list(topic_region_sets(model, 0.99, assay="atac")[0].regions["start"]) == list(range(10))

    scores = model.varm["topic_scores"][:, 1].astype(float)
    gamma = stats.gamma(scores.mean() ** 2 / scores.var(), scale=scores.var() / scores.mean())
    kept = topic_region_sets(model, 0.9, assay="atac")[1].regions["start"]
    assert list(kept) == list(np.flatnonzero(scores > gamma.ppf(0.9)))
