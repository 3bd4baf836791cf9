"""Users' own columns in a table of cells."""

import pandas as pd

from cisweave.core.errors import InputError, examples


def labels_in(cells: pd.DataFrame, column: str) -> pd.Series:
    """Give a column, named in any case, as text that is empty where a cell has no label."""
    for name in cells:
        if name.lower() == column.lower():
            return cells[name].astype(object).where(cells[name].notna(), "").astype(str)
    raise InputError(f"the cells have no column {column!r}", f"Name one of theirs ({examples(cells, 12)})")
