"""Lists of the barcodes that are cells."""

import re
from pathlib import Path

import pandas as pd

from cisweave.core.errors import InputError, examples
from cisweave.io.files import lines
from cisweave.io.tables import read_sheet, require_unique


def read_barcodes(path: Path) -> pd.DataFrame:
    """Read one barcode on each line, or a sheet with a `barcode` column. Failing that, `cell` or the first."""
    listed = pd.Series(dict(lines(path)), name="barcode", dtype=str).str.strip()
    has_header = listed.empty or re.search("[\t,;]|^(barcode|cell)$", listed.iloc[0], re.IGNORECASE)
    sheet = read_sheet(path) if has_header else listed.to_frame()
    if "barcode" not in sheet:
        sheet = sheet.rename(columns={"cell" if "cell" in sheet else sheet.columns[0]: "barcode"})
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
