"""Joins the matrices of samples or batches."""

from collections.abc import Sequence

import anndata
import pandas as pd

from cisweave.core.errors import InputError, examples


def join_cells(parts: Sequence[anndata.AnnData], *sheets: pd.DataFrame) -> anndata.AnnData:
    """Stack matrices of the same features, sorted by cell so that batching leaves no trace.

    Each sheet's columns are added to `obs`, matched on whichever of sample and barcode both have, or else on `cell`.
    """
    for part in parts:
        require_same_features(part.var, parts[0].var)
    parts = sorted(parts, key=lambda part: list(part.obs_names[:1]))
    cells = pd.Index([cell for part in parts for cell in part.obs_names])
    require_distinct(cells)
    joined = anndata.concat(parts, merge="first", uns_merge="first")[cells.argsort()].copy()
    joined.obs = pd.concat([part.obs for part in parts]).loc[joined.obs_names]  # with the measures that some lack
    for sheet in sheets:
        joined.obs = described(joined.obs, sheet)
    return joined


def require_same_features(one: pd.DataFrame, other: pd.DataFrame) -> None:
    """Refuse matrices that cannot be stacked."""
    if not one.index.equals(other.index):
        apart = examples(one.index.symmetric_difference(other.index)) or "in order"
        raise InputError(f"the matrices have different features ({apart})", "Count every part on the same regions")


def require_distinct(cells: pd.Index) -> None:
    """Refuse two cells of one name."""
    if cells.has_duplicates:
        problem = f"cells stand twice ({examples(cells[cells.duplicated()])})"
        raise InputError(problem, "Count each sample under its own name")


def described(cells: pd.DataFrame, sheet: pd.DataFrame) -> pd.DataFrame:
    """Add a sheet's columns to a table of cells."""
    keys = [key for key in ("sample", "barcode") if key in sheet and key in cells] or ["cell"]
    if keys[0] not in sheet:
        raise InputError(f"the sheet's columns ({examples(sheet.columns, 8)}) name no cell", "Add the column cell")
    wanted = cells.assign(cell=cells.index)[keys].astype(str)
    if keys == ["sample", "barcode"]:  # a row with no barcode is of its whole sample
        wanted.loc[wanted["sample"].isin(sheet["sample"][sheet["barcode"] == ""]), "barcode"] = ""
    added = wanted.merge(sheet, "left").drop(columns=[*keys, "cell"], errors="ignore").fillna("").set_axis(cells.index)
    names = cells.filter(["sample", "barcode"])
    return names.join(added).join(cells.drop(columns=[*names, *added], errors="ignore"))
