"""Each cell's depth and methylation as a whole."""

from collections.abc import Mapping

import numpy as np


def cell_levels(totals: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Give cg_calls, mcg, mch and mccc from each cell's `mc_<context>` and `cov_<context>`. No calls give NaN."""
    levels, none = {"cg_calls": totals["cov_CG"].astype(np.int64)}, np.zeros(len(totals["cov_CG"]))
    for context in ("CG", "CH", "CCC"):
        with np.errstate(invalid="ignore"):
            levels[f"m{context.lower()}"] = totals.get(f"mc_{context}", none) / totals.get(f"cov_{context}", none)
    return levels
