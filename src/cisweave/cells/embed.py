"""Joins the modalities' components, and integrates them across batches."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from anndata import AnnData
from sklearn.neighbors import KNeighborsRegressor

from cisweave.cells.components import principal_components
from cisweave.cells.integrate import batches_of, integrate
from cisweave.cells.modalities import Modality
from cisweave.cells.options import FeatureOptions

_SHARED = 0.9  # of the cells must have a modality for it to be joined


class Embedding(NamedTuple):
    """Each modality's values and components, and all cells' joint ones, which are mere noise unless `has_signal`."""

    modalities: dict[str, AnnData]
    joined: np.ndarray
    integrated: np.ndarray
    has_signal: bool


def embed(modalities: Mapping[str, Modality], cells: pd.DataFrame, options: FeatureOptions, seed: int) -> Embedding:
    """Embed some cells by what varies among them. Each modality's `uns["components"]` tells how many it gave."""
    batches, embedded = batches_of(cells, options), {}
    numbers = batches.groupby(list(batches)).ngroup() if batches.shape[1] else pd.Series(0, cells.index)
    for name, modality in modalities.items():
        rows = modality.rows.reindex(cells.index).dropna().astype(int)
        if len(rows) >= _SHARED * len(cells):
            data = embedded[name] = modality.values(rows.to_numpy(), numbers[rows.index].to_numpy())
            data.obs_names = rows.index
            scores, count = principal_components(data.X, data.obs["gain"].to_numpy(), options.components, seed)
            data.obsm["X_pca"], data.uns["components"] = scores, count

    has_signal = any(data.uns["components"] for data in embedded.values())
    parts = [
        pd.DataFrame(data.obsm["X_pca"][:, : data.uns["components"] if has_signal else 2], data.obs_names)
        * modalities[name].weight
        for name, data in embedded.items()
    ]
    joined = _filled(np.hstack([np.empty((len(cells), 0)), *(part.reindex(cells.index) for part in parts)]))
    return Embedding(embedded, joined, integrate(joined, batches, numbers.to_numpy(), options, seed), has_signal)


def _filled(points: np.ndarray) -> np.ndarray:
    """Give the few cells that lack a modality the components of those most like them in what all cells have."""
    is_missing = np.isnan(points)
    lacks, is_common = is_missing.any(1), ~is_missing.any(0)
    if lacks.any() and is_common.any() and not lacks.all():
        model = KNeighborsRegressor(min(10, np.sum(~lacks))).fit(points[~lacks][:, is_common], points[~lacks])
        points[lacks] = np.where(is_missing[lacks], model.predict(points[lacks][:, is_common]), points[lacks])
    return np.nan_to_num(points) if points.shape[1] else np.zeros((len(points), 2))
