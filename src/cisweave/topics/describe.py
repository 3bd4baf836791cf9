"""Tables of a model's topics and of its regions."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy.optimize import linear_sum_assignment

from cisweave.core.errors import InputError
from cisweave.core.graph import Graph
from cisweave.core.intervals import COLUMNS
from cisweave.core.options import GraphOptions
from cisweave.core.stats import gini, standardise
from cisweave.topics.metrics import cosines

_MAPPED = 10_000  # regions in the embedding, at most


def describe_topics(
    model: AnnData, chosen: np.ndarray, replicates: Sequence[AnnData], names: list[str]
) -> pd.DataFrame:
    """Give each topic's size, coherence, nearest other topic and, with fits from other seeds, its stability.

    Topics are compared by how their regions depart from the pooled profile, which all of them share.
    """
    profiles, counts = _departures(model), model.varm["topic_counts"].sum(0, dtype=float)
    similarity = cosines(profiles, profiles) - 2 * np.eye(len(names))
    table = pd.DataFrame({"topic": names, "regions": chosen.sum(0), "share_of_tokens": counts / counts.sum()})
    table["coherence"], table["gini"] = model.uns["coherence"], gini(model.obsm["X_topics"].T)
    table["nearest_topic"], table["similarity"] = np.take(names, similarity.argmax(1)), similarity.max(1)
    matched = []
    for replicate in replicates:
        if any(replicate.uns.get("topics", {}).get(key) != model.uns["topics"][key] for key in ("topics", "tokens")):
            raise InputError("a replicate is of another matrix or topic count", "Fit it with only another seed")
        similarity = cosines(profiles, _departures(replicate))
        matched.append(similarity[linear_sum_assignment(similarity, maximize=True)])
    return table.assign(stability=np.sort(matched, axis=0).mean(0) if matched else np.nan)


def _departures(fit: AnnData) -> np.ndarray:
    """Give the Pearson residuals of a fit's modelled regions x topics."""
    counts = fit.varm["topic_counts"][fit.var["modelled"].to_numpy()]
    expected = counts.sum(1, keepdims=True) * (counts.sum(0) / counts.sum())
    return (counts - expected) / np.sqrt(expected + 1e-9)


def describe_regions(model: AnnData, chosen: np.ndarray, names: list[str], seed: int) -> pd.DataFrame:
    """Give each region's best topic and its score there. Regions that are in a topic also get a place on a UMAP."""
    scores = model.varm["topic_scores"]
    table = model.var[[*COLUMNS, "open_cells"]].assign(best_topic=np.take(names, scores.argmax(1)), score=scores.max(1))
    mapped = np.sort(np.random.default_rng(seed).permutation(np.flatnonzero(chosen.any(1)))[:_MAPPED])
    places = np.full((len(table), 2), np.nan)
    places[mapped] = Graph(
        standardise(model.varm["topic_counts"][mapped], axis=1), GraphOptions().neighbours, seed
    ).umap()
    return table.assign(topics=chosen.sum(1), umap_1=places[:, 0], umap_2=places[:, 1])
