from itertools import combinations

import numpy as np
import pytest
from scipy import stats
from scipy.spatial import distance

from tests.builders import model_of, planted_cells


def test_the_metrics_follow_their_papers(rng):
    counts = planted_cells(rng, cells=4200, size=120)
    model = model_of(counts, 4, iterations=10)
    by_region, metrics, is_open = model.varm["topic_counts"], model.uns["topics"], counts.X.toarray()
    topics = (by_region + 0.1) / (by_region + 0.1).sum(0)
    assert metrics["cao"] == pytest.approx(1 - distance.pdist(topics.T, "cosine").mean(), rel=1e-4)

    singular, sizes = np.linalg.svd(topics, compute_uv=False), np.sort(by_region.sum(0))[::-1]
    assert metrics["arun"] == pytest.approx(stats.entropy(singular, sizes) + stats.entropy(sizes, singular), rel=1e-3)

    def coherence(top):
        pairs = combinations(is_open.T[top], 2)
        return np.mean([np.log((better @ worse + 1) / better.sum()) for better, worse in pairs])

    assert metrics["mimno"] == pytest.approx(
        np.mean([coherence(np.argsort(-each)[:20]) for each in by_region.T]), rel=0.01
    )
