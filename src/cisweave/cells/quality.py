"""Which methylomes are good enough to cluster, and why the others are not."""

import numpy as np
import pandas as pd

from cisweave.cells.options import QualityOptions
from cisweave.core.errors import InputError
from cisweave.core.labels import labels_in, numbers_in

# Each cut-off's measure, and its default given the typical cell's.
_CUTOFFS = {
    "min_calls": ("cg_calls", lambda typical: max(typical / 10, 1)),
    "min_reads": ("reads", lambda typical: typical / 10),
    "min_mapping_rate": ("mapping_rate", lambda typical: typical / 3),
    "min_mcg": ("mcg", lambda typical: typical / 3),
    "max_mch": ("mch", lambda _: 0.2),
    "max_mccc": ("mccc", lambda typical: max(5 * typical, 0.03)),
}


def judge_cells(
    cells: pd.DataFrame, options: QualityOptions, labels: str | None = None
) -> tuple[pd.Series, pd.DataFrame]:
    """Give why each cell fails, which is empty if it does not, and the cut-offs. What was not measured passes.

    With a column of the user's labels, a cell needs one, and only the cut-offs that are given apply.
    """
    reasons, cutoffs = pd.Series("", cells.index), []
    if labels:
        reasons[labels_in(cells, labels) == ""] = "no label; "
    for name, (measure, default) in _CUTOFFS.items():
        values, given = numbers_in(cells, measure), getattr(options, name)
        if labels and given is None:
            continue
        if values.isna().all():
            cutoffs.append((name, measure, given, "not measured", 0))
            continue
        limit = default(np.nan_to_num(values[values > 0].median())) if given is None else given
        fails, side = (values < limit, "under") if name.startswith("min") else (values > limit, "over")
        reasons[fails] += values[fails].map(f"{measure} {{:.6g}} is {side} {limit:.6g}; ".format).astype(str)
        cutoffs.append((name, measure, limit, "automatic" if given is None else "given", fails.sum()))
    if (reasons != "").all():
        problem = f"no cell passes the cut-offs (for {reasons.index[0]!r}, {reasons.iloc[0][:-2]})"
        raise InputError(problem, "Check the files against the genome, or loosen the cut-offs")
    return reasons.str.removesuffix("; "), pd.DataFrame(
        cutoffs, columns=["cutoff", "measure", "value", "source", "failed"]
    )
