import numpy as np
from sklearn.metrics import adjusted_rand_score

from benchmarks.labelled import cortex_neurons
from cisweave.cells.consensus import consensus
from cisweave.cells.options import ConsensusOptions
from cisweave.core.graph import Graph

ALLCOOLS = 0.477  # its ConsensusClustering on the same components, from `make benchmarks ONLY=consensus`


def test_the_papers_neurons_agree_with_their_types_as_well_as_in_allcools(data):
    points, types = cortex_neurons()
    clusters, trials = consensus(points, Graph(points, 25, 1), 0.5, ConsensusOptions(), 1)
    assert adjusted_rand_score(types, clusters) >= ALLCOOLS
    assert trials.iloc[-1][["runs", "passed"]].tolist() == [200, True]


def test_the_resolution_is_lowered_until_the_clusters_meet_the_criteria(rng):
    truth = np.arange(900) % 3
    points = 12 * np.eye(8)[truth] + rng.normal(size=(900, 8))
    clusters, trials = consensus(points, Graph(points, 25, 1), 3, ConsensusOptions(), 1)
    assert adjusted_rand_score(truth, clusters) == 1
    assert list(trials["passed"][[0, len(trials) - 1]]) == [False, True]
