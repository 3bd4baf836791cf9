"""MuData files. Counts are read and written a block of cells at a time."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import anndata
import h5py
import mudata
import numpy as np
from anndata.io import read_elem, sparse_dataset, write_elem
from scipy import sparse

from cisweave.core.counts import Counts, Rows, read_blocks
from cisweave.core.errors import InputError
from cisweave.core.options import Options
from cisweave.io.files import writing
from cisweave.io.h5ad import record, require_known_format


@dataclass
class _OnDisk:
    """A matrix whose file is open only while it is read, since thousands may be stacked."""

    path: Path
    key: str

    def __getitem__(self, rows: Any) -> Any:
        distinct, order = np.unique(rows, return_inverse=True)
        with _opened(self.path) as file:
            stored = file[self.key]
            return (stored if isinstance(stored, h5py.Dataset) else sparse_dataset(stored))[distinct][order]


def open_counts(path: Path) -> dict[str, Counts]:
    """Read each modality's cells and features, and leave its dense layers or its sparse X in the file."""
    with _opened(path) as file:
        require_known_format(read_elem(file["uns"]), path)
        counts = {
            name: Counts(
                read_elem(group["obs"]),
                read_elem(group["var"]).rename(index=lambda feature: feature.partition(":")[2]),
                {layer: _OnDisk(path, stored.name) for layer, stored in group["layers"].items()},
                _OnDisk(path, group["X"].name) if isinstance(group.get("X"), h5py.Group) else None,
            )
            for name, group in file["mod"].items()
        }
    if "bins" not in counts or not {"mc_CG", "cov_CG"} <= counts["bins"].layers.keys():
        raise InputError("has no counts in bins", "Give the counts.h5mu of `cisweave matrix allc` or of a run", path)
    return counts


def read_embedding(path: Path) -> anndata.AnnData:
    """Read just the cells and their joint maps."""
    with _opened(path) as file:
        require_known_format(read_elem(file["uns"]), path)
        return anndata.AnnData(obs=read_elem(file["obs"]), obsm={"X_pca": read_elem(file["obsm/X_pca"])})


def write_counts(counts: Mapping[str, Counts], path: Path, *options: Options) -> None:
    """Write modalities, of which no more than a block is ever in memory."""
    outlines = {name: anndata.AnnData(obs=each.obs, var=each.var.copy()) for name, each in counts.items()}
    with writing(path) as temporary:
        write_h5mu(outlines, temporary, *options)
        with h5py.File(temporary, "r+") as file:
            for name, each in counts.items():
                matrices = {f"layers/{layer}": values for layer, values in each.layers.items()}
                for key, values in matrices.items() if each.X is None else [("X", each.X)]:
                    _copy(values, outlines[name].shape, file["mod"][name], key)


def write_h5mu(
    modalities: Mapping[str, anndata.AnnData],
    path: Path,
    *options: Options,
    joint: anndata.AnnData | None = None,
    seed: int | None = None,
) -> None:
    """Write modalities and, if there is one, the `obs` and `obsm` of all their cells together.

    MuData wants each feature's name once, so each is given that of its modality, as in `genes:ENSG00000128683`.
    """
    for name, each in modalities.items():
        each.var_names = f"{name}:" + each.var_names
    with writing(path) as temporary:
        data = mudata.MuData(dict(modalities))
        if joint is not None:
            joint = joint[data.obs_names].copy()
            data.obs = joint.obs
            data.obsm.update(joint.obsm)
        record(data, *options, seed=seed)
        data.write(temporary)


def _copy(values: Rows, shape: tuple[int, int], group: h5py.Group, key: str) -> None:
    done = 0
    for block in read_blocks(values, np.arange(shape[0]), shape[1]):
        if not sparse.issparse(block):
            if not done:
                stored = group.create_dataset(key, shape, block.dtype)
                stored.attrs.update({"encoding-type": "array", "encoding-version": "0.2.0"})
            group[key][done : done + len(block)] = block
        elif done:
            sparse_dataset(group[key]).append(block)
        else:
            write_elem(group, key, block, dataset_kwargs={"indptr_dtype": np.int64})
        done += block.shape[0]


@contextmanager
def _opened(path: Path) -> Iterator[h5py.File]:
    try:
        with h5py.File(path) as file:
            yield file
    except (OSError, KeyError) as error:
        raise InputError(f"cannot be read as MuData ({error})", "Give a whole .h5mu file of cisweave's", path) from None
