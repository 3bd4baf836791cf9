import numpy as np

from cisweave.core.graph import cluster_and_map
from cisweave.core.options import GraphOptions


def test_clusters_are_named_by_size_and_repeat_with_the_seed(rng):
    points = np.repeat(np.eye(3, 10) * 20, [40, 80, 60], axis=0) + rng.normal(size=(180, 10))
    clusters, layout = cluster_and_map(points, GraphOptions(), 1)
    assert clusters == ["c3"] * 40 + ["c1"] * 80 + ["c2"] * 60
    np.testing.assert_array_equal(layout, cluster_and_map(points, GraphOptions(), 1)[1])


def test_identical_cells_still_get_a_place():
    clusters, layout = cluster_and_map(np.zeros((5, 2)), GraphOptions(), 1)
    assert clusters == ["c1"] * 5
    assert np.isfinite(layout).all()
