"""Differential motifs: those that score higher in one region set than in the others (pycisTarget's DEM)."""

import numpy as np
import pandas as pd
from scipy.special import ndtr

from cisweave.core.stats import benjamini_hochberg, log1p, rank_sum
from cisweave.motifs.background import match

_MOST_RATIO = 4


def contrast(
    scores: list[np.ndarray], inside: np.ndarray, strata: np.ndarray, rng: np.random.Generator
) -> pd.DataFrame:
    """Compare each motif's scores between some regions and matched ones of the rest, by a rank-sum test.

    `log2_fold` is of the means of log(1 + average odds). With no matched regions there are no rows.
    """
    own, others = np.flatnonzero(inside), np.flatnonzero(~inside)
    kept, drawn = match(strata[own], strata[others], _MOST_RATIO, rng)
    own, others, rows = own[kept], others[drawn], []
    for row in scores if len(own) else []:
        here, there = log1p(row[own]), log1p(row[others])
        rows.append((np.log2((here.mean() + 1e-9) / (there.mean() + 1e-9)), *rank_sum(here, there)))
    table = pd.DataFrame(rows, columns=["log2_fold", "auc", "z"], dtype=float)
    pvalue = 2 * ndtr(-table["z"].abs().to_numpy())
    return table.assign(pvalue=pvalue, qvalue=benjamini_hochberg(pvalue), regions=len(kept), other_regions=len(drawn))
