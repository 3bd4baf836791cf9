"""RNA counts: 10x's folder or HDF5, h5ad, or a table such as featureCounts writes."""

from pathlib import Path, PurePosixPath

import anndata
import numpy as np
import pandas as pd
from scipy import sparse

from cisweave.core.counts import Counts
from cisweave.core.errors import InputError
from cisweave.io.files import lines
from cisweave.io.h5ad import read_h5ad
from cisweave.io.matrices import checked_values, read_mtx, read_tenx

_EXPRESSION = "Gene Expression"  # 10x's type of feature
_ANNOTATION = ["Length", "gene_name", "gene_type", "gene_biotype"]  # featureCounts' last columns before the cells


def read_rna(path: Path) -> Counts:
    """Give cells x genes, with each gene's id and name, and each cell's `rna_reads` and expressed `genes`."""
    if ".mtx" in path.suffixes:
        raise InputError("is but one of 10x's three files", "Give their folder", path)
    data = (_folder if path.is_dir() else {".h5": read_tenx, ".h5ad": read_h5ad}.get(path.suffix, _table))(path)
    is_gene = (data.var.get("feature_types", pd.Series(_EXPRESSION, data.var_names)) == _EXPRESSION).to_numpy()
    values = checked_values(sparse.csr_matrix(data.layers.get("counts", data.X))[:, is_gene], False, path)
    if not values.nnz:
        raise InputError("has no count of any gene", "Give a matrix of expression", path)
    given = data.var[is_gene]
    ids = np.array(given.get("gene_ids", given.index), str)  # as scanpy reads 10x
    genes = pd.DataFrame({"gene_id": ids, "gene_name": np.array(given.get("gene_name", given.index), str)})
    genes.index = anndata.utils.make_index_unique(pd.Index(ids))
    cells = pd.DataFrame({"rna_reads": np.ravel(values.sum(1)), "genes": values.getnnz(1)}, list(data.obs_names))
    return Counts(cells, genes, X=values)


def _folder(folder: Path) -> anndata.AnnData:
    def find(*names: str) -> Path:
        for path in sorted(each for name in names for each in folder.glob(f"*{name}*")):
            return path
        raise InputError(f"has no {names[0]}", "Give 10x's folder of three files", folder)

    counts = read_mtx(matrix := find("matrix.mtx")).T
    barcodes = [line.strip() for _, line in lines(find("barcodes.tsv"))]
    rows = [line.split("\t") for _, line in lines(find("features.tsv", "genes.tsv"))]
    if counts.shape != (len(barcodes), len(rows)):
        problem = f"is {counts.shape[1]} x {counts.shape[0]}, but has {len(rows)} genes and {len(barcodes)} barcodes"
        raise InputError(problem, "Keep the three files of one run together", matrix)
    genes = [(row[0], row[:2][-1], [*row[2:], _EXPRESSION][0]) for row in rows]
    return _data(counts, barcodes, pd.DataFrame(genes, columns=["gene_ids", "gene_name", "feature_types"]), matrix)


def _table(path: Path) -> anndata.AnnData:
    """Read genes x cells. A column that is named after a BAM file is the cell of that name, up to its first dot."""
    rows = ((number, line.split("\t")) for number, line in lines(path) if not line.startswith("#"))
    number, header = next(rows, (1, []))
    first = 1 + max((place for place, name in enumerate(header) if name in _ANNOTATION), default=0)
    cells = [PurePosixPath(name).name.partition(".")[0] if name.endswith(".bam") else name for name in header[first:]]
    remedy = "Give a row for each gene and a column for each cell, split by tabs"
    if not cells:
        raise InputError("has no column of counts", remedy, path, number)
    name = header.index("gene_name") if "gene_name" in header else 0
    genes, counts = [], [sparse.csr_matrix((0, len(cells)))]
    for number, fields in rows:
        try:
            counts.append(sparse.csr_matrix(np.array(fields[first:], float).reshape(1, len(cells))))
        except ValueError as error:
            raise InputError(f"is no row of {len(cells)} counts ({error})", remedy, path, number) from None
        genes.append((fields[0], fields[name]))
    return _data(sparse.vstack(counts).T, cells, pd.DataFrame(genes, columns=["gene_ids", "gene_name"]), path)


def _data(counts: sparse.spmatrix, cells: list[str], genes: pd.DataFrame, path: Path) -> anndata.AnnData:
    for cell in pd.Index(cells)[pd.Index(cells).duplicated()]:
        raise InputError(f"the cell {cell!r} stands twice", "Give each its own name", path)
    return anndata.AnnData(counts.tocsr(), pd.DataFrame(index=cells), genes.rename(index=str))
