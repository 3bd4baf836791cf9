"""Scores regions in each topic, and keeps the best as region sets."""

import numpy as np
from anndata import AnnData
from scipy.special import gammaincinv

from cisweave.core.intervals import COLUMNS
from cisweave.core.region_set import RegionSet
from cisweave.topics.model import topic_names
from cisweave.topics.options import RegionOptions

_OFFSET = 1e-5  # cisTopic's guard against the logarithm of 0


def score_regions(model: AnnData) -> None:
    """Write `varm["topic_scores"]`: how particular each region is to each topic, from 0 to 1."""
    counts = model.varm["topic_counts"]
    share = counts / (counts.sum(0, dtype=float) + _OFFSET).astype(np.float32)
    logs = np.log(share + np.float32(_OFFSET))
    scores = share * (logs - logs.mean(1, keepdims=True))
    scores -= scores.min(0)
    model.varm["topic_scores"] = np.divide(scores, scores.max(0), out=scores, where=scores.max(0) > 0)


def binarise(model: AnnData, options: RegionOptions) -> np.ndarray:
    """Tell which regions belong to which topics, as regions x topics."""
    scores = model.varm["topic_scores"]
    if options.binarisation == "top":
        chosen = np.zeros(scores.shape, bool)
        np.put_along_axis(chosen, np.argsort(-scores, axis=0, kind="stable")[: options.top_regions], True, axis=0)
        return chosen
    if options.binarisation == "otsu":
        return scores > [_otsu(topic) for topic in scores.T]
    return scores > [_gamma(topic, options.gamma_quantile) for topic in scores.T]


def topic_region_sets(model: AnnData, chosen: np.ndarray, *, assay: str, build: str = "") -> list[RegionSet]:
    """Make a region set of each topic's chosen regions."""
    names = topic_names(model, assay)
    return [
        RegionSet(name, "topic", model.var.loc[own, COLUMNS], build, assay=assay)
        for name, own in zip(names, chosen.T, strict=True)
    ]


def _gamma(scores: np.ndarray, quantile: float) -> float:
    """Give a quantile of the gamma distribution that has the scores' mean and variance."""
    mean, variance = scores.mean(dtype=float), scores.var(dtype=float)
    return float(gammaincinv(mean**2 / variance, quantile) * variance / mean if variance else np.inf)


def _otsu(scores: np.ndarray) -> float:
    """Give the edge, among those of 100 bins, that leaves most variance between the two sides (Otsu 1979)."""
    counts, edges = np.histogram(scores, 100, (0, 1))
    below, moment = np.cumsum(counts, dtype=float), np.cumsum(counts * (edges[:-1] + edges[1:]) / 2)
    between = (moment[-1] * below - moment * below[-1]) ** 2 / np.maximum(below * (below[-1] - below), 1)
    return float(edges[between.argmax() + 1])
