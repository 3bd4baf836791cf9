"""Measures of one model, beside its likelihood."""

import numpy as np
from scipy import sparse

TOP_REGIONS, BEST_TOPICS = 20, 5  # that coherence is taken over, as in pycisTopic


def arun(by_cell: np.ndarray, probabilities: np.ndarray) -> float:
    """Give the symmetric divergence of the topics' singular values from their sizes (Arun et al. 2010). Low is good."""
    singular = np.sqrt(np.linalg.eigvalsh(probabilities.T @ probabilities).clip(1e-30))
    one, other = (np.sort(values) / values.sum() for values in (singular, by_cell.sum(0) + 1e-9))
    return float((one - other) @ np.log(one / other))


def cosines(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Give the cosine of each topic with each other one, from two tables of regions x topics."""
    one, other = (table / np.linalg.norm(table, axis=0).clip(1e-30) for table in (one, other))
    return one.T @ other


def cao(probabilities: np.ndarray) -> float:
    """Give the mean cosine between topics (Cao et al. 2009). Low is good."""
    return float(cosines(probabilities, probabilities)[np.triu_indices(probabilities.shape[1], 1)].mean())


def coherence(is_open: sparse.csc_array) -> float:
    """Say how often a topic's top regions, best first, are open in the same cells (Mimno et al. 2011). High is good."""
    together = (is_open.T @ is_open).toarray()
    better, worse = np.triu_indices(len(together), 1)
    return float(np.log((together[better, worse] + 1) / together.diagonal()[better]).sum() / max(len(better), 1))
