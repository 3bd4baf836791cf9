"""Joins the matrices of samples or batches."""

from collections.abc import Sequence

import anndata
import pandas as pd

from cisweave.core.errors import InputError, examples


def join_cells(parts: Sequence[anndata.AnnData], sheet: pd.DataFrame | None = None) -> anndata.AnnData:
    """Stack matrices of the same features, sorted by cell so that batching leaves no trace.

    A sheet's columns are added to `obs`, matched on its `cell` column or, if it has none, on `sample`.
    """
    if not all(part.var_names.equals(parts[0].var_names) for part in parts):
        raise InputError("the matrices have different features", "Count every part on the same regions")
    cells = pd.Index([cell for part in parts for cell in part.obs_names])
    if cells.has_duplicates:
        problem = f"cells stand twice ({examples(cells[cells.duplicated()])})"
        raise InputError(problem, "Count each sample under its own name")
    joined = anndata.concat(parts, merge="first", uns_merge="first")[cells.argsort()].copy()
    if sheet is not None:
        key, names = ("cell", joined.obs_names) if "cell" in sheet else ("sample", joined.obs["sample"])
        described = sheet.set_index(key).reindex(names, fill_value="").set_axis(joined.obs_names)
        joined.obs = described.join(joined.obs.drop(columns=described.columns, errors="ignore"))
    return joined
