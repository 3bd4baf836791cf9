"""The two factors of a fitted model. Their product, the predictive distribution, is never held whole."""

import numpy as np
from anndata import AnnData


def region_probabilities(model: AnnData) -> np.ndarray:
    """Give P(region | topic), as regions x topics."""
    smoothed = model.varm["topic_counts"] + np.float32(model.uns["topics"]["beta"])
    return smoothed / smoothed[model.var["modelled"].to_numpy()].sum(0, dtype=float).astype(np.float32)


def topic_probabilities(counts: np.ndarray, alpha: float) -> np.ndarray:
    """Give P(topic | cell) from cells' tokens in each topic, and the prior weight of all topics together."""
    smoothed = counts + alpha / counts.shape[1]
    return smoothed / smoothed.sum(1, keepdims=True)


def cell_counts(model: AnnData) -> np.ndarray:
    """Give each cell's tokens in each topic, free of the prior that draws shallow cells together."""
    alpha, probabilities = model.uns["topics"]["alpha"], model.obsm["X_topics"]
    return np.maximum(probabilities * (model.obs[["tokens"]].to_numpy() + alpha) - alpha / probabilities.shape[1], 0)


def hellinger(counts: np.ndarray) -> np.ndarray:
    """Place cells so that their distances are Hellinger's, under which every topic's count is equally noisy."""
    return np.sqrt(topic_probabilities(counts, 1e-9))


def topic_names(model: AnnData, assay: str) -> list[str]:
    """Name the topics as their region sets are."""
    return [f"{assay}_topic_{number + 1}" for number in range(model.uns["topics"]["topics"])]
