"""Clusters and a map of cells, from their nearest neighbours."""

import random

import numpy as np

from cisweave.core.options import GraphOptions


def cluster_and_map(points: np.ndarray, options: GraphOptions, seed: int) -> tuple[list[str], np.ndarray]:
    """Give each cell's Leiden cluster (Traag et al. 2019) and UMAP coordinates (McInnes et al. 2018).

    Clusters are named c1, c2, ... from the largest down.
    """
    import igraph
    from sklearn.neighbors import NearestNeighbors

    cells = len(points)
    if cells < 3:
        return ["c1"] * cells, np.zeros((cells, 2))
    neighbours = min(options.neighbours, cells - 1)
    distances, nearest = NearestNeighbors(n_neighbors=neighbours).fit(points).kneighbors()
    edges = np.column_stack([np.repeat(np.arange(cells), neighbours), nearest.ravel()])
    graph = igraph.Graph(cells, edges.tolist(), directed=True)
    igraph.set_random_number_generator(random.Random(seed))

    # A pair of mutual neighbours keeps both its edges, and so weighs double.
    communities = graph.as_undirected("each").community_leiden(
        "modularity", resolution=options.resolution, n_iterations=10
    )
    rank = np.argsort(np.argsort(-np.array(communities.sizes()), kind="stable"))
    layout = graph.layout_umap(dist=distances.ravel().tolist(), min_dist=0.3, epochs=200)
    return [f"c{rank[member] + 1}" for member in communities.membership], np.array(layout.coords)
