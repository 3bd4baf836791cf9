"""A balanced random forest (Chen et al. 2004), which tells how well clusters can be learnt from the components."""

from typing import NamedTuple

import numpy as np
from sklearn.tree import DecisionTreeClassifier

_TREES = 100
_DRAWS = 60  # most cells of each cluster that a tree learns from
_KEPT = 0.7  # of the components, at each step of their elimination


class Forest(NamedTuple):
    """Each cell's `chances` of each cluster, by the trees that did not learn from it, and their balanced accuracy."""

    chances: np.ndarray
    accuracy: float
    importances: np.ndarray


def grow(points: np.ndarray, clusters: np.ndarray, seed: int) -> Forest:
    """Learn clusters that are numbered from 0, where -1 is an outlier. Each tree sees at most half of each."""
    rng, points = np.random.default_rng(seed), np.ascontiguousarray(points, np.float32)
    members = [np.flatnonzero(clusters == cluster) for cluster in range(clusters.max() + 1)]
    draws = np.clip([len(cells) // 2 for cells in members], 1, _DRAWS)
    tree = DecisionTreeClassifier(max_features="sqrt", random_state=np.random.RandomState(seed))
    votes, importances = np.zeros((len(points), len(members)), np.int32), np.zeros(points.shape[1])
    for _ in range(_TREES):
        seen = np.concatenate([rng.choice(cells, count, False) for cells, count in zip(members, draws, strict=True)])
        tree.fit(points[seen], clusters[seen], np.repeat(1 / draws, draws), check_input=False)
        choices = tree.tree_.value[:, 0].argmax(1)[tree.apply(points, check_input=False)]
        votes[np.arange(len(points)), choices] += 1
        votes[seen, choices[seen]] -= 1
        importances += tree.feature_importances_
    accuracy = np.mean([np.mean(votes[cells].argmax(1) == cluster) for cluster, cells in enumerate(members)])
    return Forest(votes / np.maximum(votes.sum(1, keepdims=True), 1), float(accuracy), importances)


def eliminate(points: np.ndarray, clusters: np.ndarray, forest: Forest, seed: int) -> Forest:
    """Drop the least important components for as long as that gives a more accurate forest (Guyon et al. 2002)."""
    while (count := int(_KEPT * points.shape[1])) and forest.accuracy < 1:
        points = points[:, np.argsort(-forest.importances, kind="stable")[:count]]
        if (smaller := grow(points, clusters, seed)).accuracy <= forest.accuracy:
            break
        forest = smaller
    return forest
