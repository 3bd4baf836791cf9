"""Matrices that exist already: Matrix Market, 10x's HDF5 and h5ad."""

from pathlib import Path

import anndata
import h5py
import numpy as np
import pandas as pd
import scipy.io
from scipy import sparse

from cisweave.core.errors import InputError, examples
from cisweave.core.intervals import COLUMNS, named, with_coordinates
from cisweave.io.barcodes import read_barcodes
from cisweave.io.bed import PEAKS, read_features
from cisweave.io.files import lines, reading
from cisweave.io.h5ad import read_h5ad
from cisweave.io.tables import read_sheet, require_unique


def read_matrix(
    path: Path, regions_path: Path | None = None, cells_path: Path | None = None, *, beta: bool = False
) -> anndata.AnnData:
    """Give cells x regions, of counts or of beta values. Of a multiome matrix, only the peaks are kept.

    Matrix Market needs its regions, and its table of cells has a row for each, in order. HDF5 files name both, and
    a table then chooses and describes cells by those names.
    """
    if path.suffix in {".h5", ".h5ad"}:
        data = read_tenx(path) if path.suffix == ".h5" else read_h5ad(path)
        data = _chosen(data, cells_path) if cells_path else data
    elif regions_path:
        data = _matrix_market(path, regions_path, cells_path)
    else:
        raise InputError("does not name its regions", "Give the BED file that came with the matrix", path)
    is_peak = (data.var["feature_types"] == PEAKS).to_numpy() if "feature_types" in data.var else slice(None)
    values = checked_values(sparse.csr_matrix(data.layers.get("counts", data.X))[:, is_peak], beta, path)
    if not values.nnz:
        raise InputError("has nothing in any peak", "Give a matrix of accessibility", path)
    regions = named(with_coordinates(data.var[is_peak])[COLUMNS].astype({"chrom": str}))
    regions.index = anndata.utils.make_index_unique(regions.index)
    if data.obs_names.has_duplicates:
        problem = f"cells stand twice ({examples(data.obs_names[data.obs_names.duplicated()])})"
        raise InputError(problem, "Put each cell's sample in its name", path)
    cells = data.obs.rename_axis(None).drop(columns="cell", errors="ignore")
    return anndata.AnnData(values, cells, regions, uns={"values": "beta"} if beta else {})


def checked_values(matrix: sparse.csr_matrix, beta: bool, path: Path) -> sparse.csr_matrix:
    """Refuse what are not counts, or not beta values."""
    if beta:
        matrix.data[np.isnan(matrix.data)] = 0  # not covered
        for value in matrix.data[(matrix.data < 0) | (matrix.data > 1)]:
            raise InputError(f"holds the value {value}, which is not a beta value", "Give shares from 0 to 1", path)
    else:
        for value in matrix.data[~((matrix.data >= 0) & (matrix.data < 2**31) & (matrix.data % 1 == 0))]:
            raise InputError(f"holds the value {value}, which is not a count", "Give raw counts", path)
    matrix.eliminate_zeros()
    return matrix.astype(np.float32 if beta else np.int32)


def read_tenx(path: Path) -> anndata.AnnData:
    """Read Cell Ranger's HDF5, with each feature's `feature_types` and `gene_name`."""
    try:
        with h5py.File(path) as file:
            group = file["matrix"]
            counts = sparse.csc_matrix(tuple(group[key][:] for key in ("data", "indices", "indptr")), group["shape"][:])
            keys = "barcodes", "features/id", "features/feature_type", "features/name"
            barcodes, ids, kinds, names = (group[key].asstr()[:] for key in keys)
        counts.check_format()
    except (OSError, KeyError, ValueError) as error:
        raise InputError(f"is no 10x matrix ({error})", "Give Cell Ranger's whole .h5 file", path) from None
    cells = pd.DataFrame({"barcode": barcodes}, barcodes)
    return anndata.AnnData(counts.T, cells, pd.DataFrame({"feature_types": kinds, "gene_name": names}, ids))


def read_mtx(path: Path) -> sparse.csr_matrix:
    """Read Matrix Market."""
    with reading(path) as stream:
        try:
            return sparse.csr_matrix(scipy.io.mmread(stream, spmatrix=True))
        except (ValueError, OverflowError) as error:
            raise InputError(str(error).rstrip("."), "Give a whole Matrix Market file", path) from None


def _matrix_market(path: Path, regions_path: Path, cells_path: Path | None) -> anndata.AnnData:
    """Read regions x cells, as 10x writes it, or cells x regions."""
    counts = read_mtx(path)
    features = read_features(regions_path)
    features.index = features.index.astype(str)
    if counts.shape[0] == len(features):
        counts = counts.T.tocsr()
    if counts.shape[1] != len(features):
        problem = f"is {counts.shape[0]} x {counts.shape[1]}, but {regions_path.name} has {len(features)} regions"
        raise InputError(problem, "Give the BED file that came with the matrix", path)
    numbered = pd.DataFrame(index=[f"cell{number + 1}" for number in range(counts.shape[0])])
    return anndata.AnnData(counts, _cells(cells_path, counts.shape[0]) if cells_path else numbered, features)


def _cells(path: Path, expected: int) -> pd.DataFrame:
    """Read one barcode on each line, or a sheet whose first column names the cells."""
    listed = pd.Series(dict(lines(path)), name="cell", dtype=str).str.strip()
    is_list = len(listed) == expected and not listed.str.contains("[\t,;]").any()
    sheet = listed.to_frame() if is_list else read_sheet(path)
    if len(sheet) != expected:
        problem = f"lists {len(sheet)} cells below its header, but the matrix has {expected}"
        raise InputError(problem, "Give one barcode a line, or a header and a row for each cell", path)
    return _by_name(sheet, path)


def _chosen(data: anndata.AnnData, path: Path) -> anndata.AnnData:
    sheet = _by_name(read_barcodes(path), path)
    if not (is_listed := data.obs_names.isin(sheet.index)).any():
        problem = f"none of its cells ({examples(sheet.index)}) is in the matrix ({examples(data.obs_names)})"
        raise InputError(problem, "Name the cells as the matrix does", path)
    data = data[is_listed].copy()
    data.obs = data.obs.drop(columns=sheet.columns, errors="ignore").join(sheet)
    return data


def _by_name(sheet: pd.DataFrame, path: Path) -> pd.DataFrame:
    if "cell" not in sheet and {"sample", "barcode"} <= set(sheet) and sheet["barcode"].duplicated().any():
        sheet = sheet.assign(cell=sheet["sample"] + ":" + sheet["barcode"])
    key = next((name for name in ("cell", "barcode") if name in sheet), sheet.columns[0])
    require_unique(sheet[key], path)
    return sheet.set_index(key, drop=key != "barcode").rename_axis(None)
