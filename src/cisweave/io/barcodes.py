"""Lists of the barcodes that are cells."""

from pathlib import Path

import pandas as pd

from cisweave.core.errors import InputError, examples
from cisweave.io.files import lines
from cisweave.io.tables import read_sheet, require_unique


def read_barcodes(path: Path) -> pd.DataFrame:
    """Read one barcode on each line, or a sheet with a `barcode` column, for which `cell` can stand in."""
    listed = pd.Series(dict(lines(path)), name="barcode", dtype=str).str.strip()
    is_sheet = listed.str.contains("[\t,;]|^barcode$|^cell$", case=False).any()
    sheet = read_sheet(path) if is_sheet else listed.to_frame()
    if "barcode" not in sheet:
        sheet = sheet.rename(columns={"cell": "barcode"})
    if "barcode" not in sheet or sheet.empty:
        problem = f"has no barcodes under its header ({examples(sheet, 8)})"
        raise InputError(problem, "Name the column barcode on the first line, or give a bare list", path)
    require_unique(sheet["sample"] + ":" + sheet["barcode"] if "sample" in sheet else sheet["barcode"], path, "barcode")
    return sheet


def read_cells_of(sample: str, path: Path) -> pd.DataFrame:
    """Read the rows of one sample, or all if no column tells samples apart."""
    sheet = read_barcodes(path)
    if "sample" not in sheet:
        return sheet
    if not sample and sheet["sample"].nunique() > 1:
        raise InputError(f"has several samples ({examples(sheet['sample'].unique())})", "Give --sample", path)
    sample = sample or sheet["sample"].iloc[0]
    if not (is_own := sheet["sample"] == sample).any():
        problem = f"its samples ({examples(sheet['sample'].unique())}) lack {sample!r}"
        raise InputError(problem, "Name samples as in the sample sheet", path)
    return sheet[is_own]


def read_mapping(paths: list[Path]) -> pd.DataFrame:
    """Read what `reads fragments` wrote of each barcode, as numbers indexed by barcode."""
    sheets = [read_sheet(path, ["barcode", "reads", "mapped"], key="barcode") for path in paths]
    return pd.concat(sheets).set_index("barcode").apply(pd.to_numeric, errors="coerce")
