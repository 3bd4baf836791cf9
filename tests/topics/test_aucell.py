import tracemalloc

import numpy as np
import pytest

from cisweave.topics.aucell import aucell, in_cells, in_topics
from tests.builders import model_of, planted_cells


def test_the_area_is_the_sum_of_the_ranks_left_over_the_best_sum(rng):
    scores, signatures = rng.random((5, 200)), [rng.choice(200, size, replace=False) for size in (1, 7, 90, 0)]
    ranks = np.argsort(np.argsort(-scores)) + 1
    found = aucell(scores, signatures, 200, 0.1)
    for column, rows in enumerate(signatures[:3]):
        best = np.maximum(20 - np.arange(1, len(rows) + 1), 0).sum()
        assert found[:, column] == pytest.approx(np.maximum(20 - ranks[:, rows], 0).sum(1) / best)
    assert np.isnan(found[:, 3]).all()


def test_a_signature_marks_its_topic_and_its_cells_with_no_dense_matrix(rng):
    model = model_of(planted_cells(rng, cells=1500, size=3000), iterations=30)
    signatures = {"first": np.arange(0, 1000, 5)}
    topics = in_topics(model, signatures, [0, 1, 2])
    assert topics["topic"].iloc[0] == model.obsm["X_topics"][0].argmax()
    tracemalloc.start()
    scores = in_cells(model, signatures)["first"].groupby(model.obs["kind"])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert scores.min()["0"] > scores.max()[["1", "2"]].max()
    assert peak < model.n_obs * model.n_vars / 2
