"""Scores signatures by how early their regions come in a ranking (AUCell; Aibar et al. 2017)."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse

from cisweave.topics.model import region_probabilities

_TOP_OF_TOPIC, _TOP_OF_CELL = 0.03, 0.1  # of the regions, as in the cisTopic paper
_CELLS_AT_ONCE = 32


def in_topics(model: AnnData, signatures: Mapping[str, np.ndarray], topics: list[str]) -> pd.DataFrame:
    """Score signatures, given as row numbers of the model's regions, in each topic's ranking. Best first."""
    scores = aucell(model.varm["topic_scores"].T, list(signatures.values()), model.n_vars, _TOP_OF_TOPIC)
    table = pd.MultiIndex.from_product([topics, signatures], names=["topic", "signature"]).to_frame(index=False)
    table["regions"], table["auc"] = [len(signatures[name]) for name in table["signature"]], scores.ravel()
    return table.sort_values("auc", ascending=False, kind="stable")


def in_cells(model: AnnData, signatures: Mapping[str, np.ndarray]) -> pd.DataFrame:
    """Score signatures in each cell's predictive distribution, as cells x signatures."""
    by_topic, cells = region_probabilities(model).T.copy(), model.obsm["X_topics"].astype(np.float32)
    blocks = (cells[first : first + _CELLS_AT_ONCE] @ by_topic for first in range(0, len(cells), _CELLS_AT_ONCE))
    scores = aucell((row for block in blocks for row in block), list(signatures.values()), model.n_vars, _TOP_OF_CELL)
    return pd.DataFrame(scores, model.obs_names, list(signatures))


def aucell(rankings: Iterable[np.ndarray], signatures: list[np.ndarray], regions: int, share: float) -> np.ndarray:
    """Give the area under each signature's recovery curve in the top of each ranking, over the most it could be."""
    cutoff, sizes = min(max(round(share * regions), 2), regions), np.array([len(each) for each in signatures], np.int64)
    rows = np.concatenate([np.zeros(0, np.int64), *signatures])
    members = sparse.csc_array((np.ones(len(rows)), rows, np.append(0, sizes.cumsum())), (regions, len(sizes))).tocsr()
    worth, areas = np.arange(cutoff, dtype=float), []  # from the last of the top regions up
    for scores in rankings:
        top = np.flatnonzero(scores >= np.partition(scores, -cutoff)[-cutoff])
        areas.append(worth @ members[top[np.argsort(scores[top])[-cutoff:]]])
    best = np.append(np.nan, worth[::-1].cumsum())[np.minimum(sizes, cutoff)]
    return np.array(areas) / best
