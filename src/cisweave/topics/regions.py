"""Scores regions in each topic, and keeps the best as region sets."""

import numpy as np
from anndata import AnnData
from scipy.special import gammaincinv

from cisweave.core.intervals import COLUMNS
from cisweave.core.region_set import RegionSet

_OFFSET = 1e-5  # cisTopic's guard against the logarithm of 0


def score_regions(model: AnnData) -> None:
    """Write `varm["topic_scores"]`: how particular each region is to each topic, from 0 to 1."""
    counts = model.varm["topic_counts"]
    share = counts / (counts.sum(0, dtype=float) + _OFFSET).astype(np.float32)
    logs = np.log(share + np.float32(_OFFSET))
    scores = share * (logs - logs.mean(1, keepdims=True))
    scores -= scores.min(0)
    model.varm["topic_scores"] = np.divide(scores, scores.max(0), out=scores, where=scores.max(0) > 0)


def topic_region_sets(model: AnnData, quantile: float, *, assay: str, build: str = "") -> list[RegionSet]:
    """Keep, for each topic, the regions above a quantile of the gamma distribution fitted to its scores."""
    modelled = model.var["open_cells"].to_numpy() > 0
    regions, sets = model.var.loc[modelled, COLUMNS], []
    for topic, scores in enumerate(model.varm["topic_scores"][modelled].T, 1):
        mean, variance = scores.mean(dtype=float), scores.var(dtype=float)
        threshold = gammaincinv(mean**2 / variance, quantile) * variance / mean if variance else np.inf
        sets.append(RegionSet(f"{assay}_topic_{topic}", "topic", regions[scores > threshold], build))
    return sets
