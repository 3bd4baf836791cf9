"""The sheets of bulk methylomes, of cell classes and of motifs' factors."""

from pathlib import Path

import pandas as pd

from cisweave.core.errors import InputError
from cisweave.io.tables import read_sheet, require_unique


def read_bulk(path: Path) -> pd.DataFrame:
    """Read sample, allc and group. A sample with no group is one of its own."""
    sheet = read_sheet(path, ["sample", "allc"], key="sample")
    groups = sheet.get("group", sheet["sample"])
    return sheet.assign(group=groups.where(groups != "", sheet["sample"]))


def read_classes(path: Path) -> pd.DataFrame:
    """Read class, which may be empty, with cell or cell_type."""
    sheet = read_sheet(path)
    if "class" not in sheet or not {"cell", "cell_type"} & set(sheet):
        raise InputError("lacks a column", "Name the columns class, and cell or cell_type, on the first line", path, 1)
    require_unique(sheet["cell" if "cell" in sheet else "cell_type"], path)
    return sheet


def read_factors(path: Path) -> pd.DataFrame:
    """Read motif, which is an id or a name, and gene."""
    return read_sheet(path, ["motif", "gene"])
