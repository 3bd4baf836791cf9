"""Removes what sets donors and technologies apart."""

from functools import partial

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.neighbors import NearestNeighbors

from cisweave.cells.options import FeatureOptions
from cisweave.core.errors import InputError
from cisweave.core.harmony import harmonise
from cisweave.core.labels import labels_in

_FEWEST = 20  # cells that can be integrated, and that a batch needs for Scanorama
_NEIGHBOURS = 25


def batches_of(cells: pd.DataFrame, options: FeatureOptions) -> pd.DataFrame:
    """Give the columns to integrate across."""
    names = options.batch_columns or cells.columns.intersection(["technology", "donor"])
    columns = {name: labels_in(cells, name) for name in names if options.integration != "none"}
    return pd.DataFrame(columns, cells.index)


def integrate(
    points: np.ndarray, batches: pd.DataFrame, numbers: np.ndarray, options: FeatureOptions, seed: int
) -> np.ndarray:
    """Give corrected points. `numbers` tells the combinations of batches apart."""
    if len(points) < _FEWEST or not numbers.any():
        return points
    if options.integration == "scanorama":
        return _scanorama(points, numbers)
    # Harmony cannot join batches that are farther apart than their types, and centring each batch sets apart those
    # of unlike composition. So it starts from both.
    design = pd.get_dummies(batches).to_numpy(float)
    centred = points - Ridge(fit_intercept=False).fit(design, points).predict(design).reshape(points.shape)
    return max((harmonise(start, batches, seed) for start in (points, centred)), key=partial(_mixing, numbers))


def _mixing(numbers: np.ndarray, points: np.ndarray) -> float:
    """Give the share of neighbours that are of another batch, among evenly spaced cells."""
    step = -(-len(points) // 5000)
    nearest = NearestNeighbors(n_neighbors=15).fit(points[::step]).kneighbors(return_distance=False)
    return np.mean(numbers[::step][nearest] != numbers[::step, None])


def _scanorama(points: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """Stitch the batches together at their mutual nearest neighbours (Hie et al. 2019). Small ones stay as they are."""
    try:
        import scanorama
    except ImportError:
        raise InputError("Scanorama is not installed", "Install it with pip install 'cisweave[scanorama]'") from None
    members = [np.flatnonzero(numbers == batch) for batch in np.flatnonzero(np.bincount(numbers) >= _FEWEST)]
    if len(members) < 2:
        return points
    scale = np.sqrt(np.mean(np.sum(points**2, axis=1))) or 1  # its kernel's width is meant for points of length 1
    neighbours, corrected = min(_NEIGHBOURS, *map(len, members)), points.copy()
    parts = [points[cells] / scale for cells in members]
    stitched = scanorama.assemble(parts, verbose=0, knn=neighbours, approx=False, batch_size=1000)
    corrected[np.concatenate(members)] = scale * np.vstack(stitched)
    return corrected
