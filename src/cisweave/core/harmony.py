"""Harmony's removal of what sets batches apart (Korsunsky et al. 2019)."""

import numpy as np
import pandas as pd


def harmonise(points: np.ndarray, batches: pd.DataFrame, seed: int) -> np.ndarray:
    """Correct points for each column of labels."""
    import harmonypy

    if not (columns := list(batches.columns[batches.nunique() > 1])):
        return points
    groups = int(np.clip(len(points) // 30, 2, 100))
    settings = {"nclust": groups, "verbose": False, "random_state": seed % 2**31, "ncores": 1}
    return np.array(harmonypy.run_harmony(points, batches, columns, **settings).Z_corr, float)
