import random

import igraph
import numpy as np
from scipy import stats
from sklearn.manifold import trustworthiness
from sklearn.neighbors import kneighbors_graph

from cisweave.core.graph import Graph


def test_clusters_are_named_by_size_and_repeat_with_the_seed(rng):
    points = np.repeat(np.eye(3, 10) * 20, [40, 80, 60], axis=0) + rng.normal(size=(180, 10))
    graph = Graph(points, 25, 1)
    assert graph.leiden(0.6) == ["c3"] * 40 + ["c1"] * 80 + ["c2"] * 60
    np.testing.assert_array_equal(graph.umap(), Graph(points, 25, 1).umap())


def test_identical_cells_still_get_a_place():
    graph = Graph(np.zeros((5, 2)), 25, 1)
    assert graph.leiden(0.6) == ["c1"] * 5
    assert np.isfinite(graph.umap()).all()
    assert np.isfinite(graph.diffusion_map()).all()


def test_the_first_diffusion_component_follows_a_curved_trajectory(rng):
    time = rng.uniform(0, 5, 400)
    points = np.column_stack([np.cos(time), np.sin(time)]) + rng.normal(0, 0.02, (400, 2))
    assert abs(stats.spearmanr(time, Graph(points, 25, 1).diffusion_map()[:, 0]).statistic) > 0.99


def test_the_umap_of_real_cells_is_as_faithful_as_igraphs(forebrain):
    points = forebrain[1].obsm["X_pca"]
    edges = kneighbors_graph(points, 25, mode="distance").tocoo()
    igraph.set_random_number_generator(random.Random(1))
    theirs = igraph.Graph(np.transpose([edges.row, edges.col]).tolist(), directed=True)
    layouts = Graph(points, 25, 1).umap(), theirs.layout_umap(edges.data.tolist(), min_dist=0.3, epochs=200)
    print(scores := [trustworthiness(points, np.array(list(each)), n_neighbors=25) for each in layouts])
    assert scores[0] >= scores[1] - 0.005


def test_points_that_are_all_alike_lie_at_the_origin_of_tsne():
    assert not Graph(np.ones((6, 1)), 25, 1).tsne().any()
