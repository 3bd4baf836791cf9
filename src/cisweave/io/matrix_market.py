"""An existing count matrix in Matrix Market format, with its regions and cells."""

from pathlib import Path

import anndata
import numpy as np
import pandas as pd
import scipy.io
from scipy import sparse

from cisweave.core.errors import InputError
from cisweave.core.intervals import COLUMNS, named
from cisweave.io.bed import read_bed
from cisweave.io.files import lines, reading
from cisweave.io.tables import read_sheet, require_unique


def read_matrix(path: Path, regions_path: Path, cells_path: Path | None) -> anndata.AnnData:
    """Read regions x cells, as 10x writes it, or cells x regions; give cells x regions."""
    counts = _counts(path)
    regions = named(read_bed(regions_path)[COLUMNS])
    if counts.shape[0] == len(regions):
        counts = counts.T.tocsr()
    if counts.shape[1] != len(regions):
        problem = f"is {counts.shape[0]} x {counts.shape[1]}, but {regions_path.name} has {len(regions)} regions"
        raise InputError(problem, "Give the BED file that came with the matrix", path)
    numbered = pd.DataFrame(index=[f"cell{number + 1}" for number in range(counts.shape[0])])
    cells = _cells(cells_path, counts.shape[0]) if cells_path else numbered
    regions.index = anndata.utils.make_index_unique(regions.index)
    return anndata.AnnData(counts, cells, regions)


def _counts(path: Path) -> sparse.csr_matrix:
    with reading(path) as stream:
        try:
            counts = sparse.csr_matrix(scipy.io.mmread(stream, spmatrix=True))
        except (ValueError, OverflowError) as error:
            raise InputError(str(error).rstrip("."), "Give a whole Matrix Market file", path) from None
    for value in counts.data[~((counts.data >= 0) & (counts.data < 2**31) & (counts.data % 1 == 0))]:
        raise InputError(f"holds the value {value}, which is not a count", "Give raw counts", path)
    counts.eliminate_zeros()
    return counts.astype(np.int32)


def _cells(path: Path, expected: int) -> pd.DataFrame:
    """Read one barcode on each line, or a sheet whose first column names the cells."""
    listed = pd.Series(dict(lines(path)), name="cell", dtype=str).str.strip()
    is_list = len(listed) == expected and not listed.str.contains("[\t,;]").any()
    sheet = listed.to_frame() if is_list else read_sheet(path)
    if len(sheet) != expected:
        problem = f"lists {len(sheet)} cells below its header, but the matrix has {expected}"
        raise InputError(problem, "Give one barcode a line, or a header and a row for each cell", path)
    key = "cell" if "cell" in sheet else sheet.columns[0]
    require_unique(sheet[key], path)
    return sheet.set_index(key).rename_axis(None)
