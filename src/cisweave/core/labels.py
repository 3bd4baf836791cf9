"""Users' own columns in a table of cells."""

import numpy as np
import pandas as pd

from cisweave.core.errors import InputError, examples


def labels_in(cells: pd.DataFrame, column: str) -> pd.Series:
    """Give a column, named in any case, as text that is empty where a cell has no label."""
    for name in cells:
        if name.lower() == column.lower():
            return cells[name].astype(object).where(cells[name].notna(), "").astype(str)
    raise InputError(f"the cells have no column {column!r}", f"Name one of theirs ({examples(cells, 12)})")


#: What is measured of a methylome, or given in its sheet, with the highest value of each.
MEASURES = {"cg_calls": np.inf, "reads": np.inf, "mapping_rate": 1, "mcg": 1, "mch": 1, "mccc": 1}


def numbers_in(cells: pd.DataFrame, measure: str) -> pd.Series:
    """Give a measure, which is NaN where it is missing. In a sheet that is indexed by line, errors name the line."""
    if measure not in cells or pd.api.types.is_numeric_dtype(cells[measure]):
        return cells.get(measure, pd.Series(np.nan, cells.index))
    text = labels_in(cells, measure).replace(["NA", "NaN", "nan"], "")
    values = pd.to_numeric(text.str.removesuffix("%"), errors="coerce") / np.where(text.str.endswith("%"), 100, 1)
    is_valid = values.between(0, MEASURES[measure]) & ((values % 1 == 0) | (MEASURES[measure] == 1))
    for row, value in text[(text != "") & ~is_valid].items():
        remedy = f"Write it as in {'0.65 or 65%' if MEASURES[measure] == 1 else '1500000'}"
        raise InputError(f"{value!r} is no value of {measure}", remedy, line=row if isinstance(row, int) else None)
    return values
