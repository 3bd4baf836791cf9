"""ALLCools' MCDS: a folder with a Zarr store for each set of regions, or the netCDF file of its early versions."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import pandas as pd
import zarr

from cisweave.core.counts import Counts
from cisweave.core.errors import InputError, examples
from cisweave.core.intervals import named, region_table

# Where a set has both, the context without GpC comes later, and wins.
_CONTEXTS = {"CGN": "CG", "CHN": "CH", "CCC": "CCC"}
_CONTEXTS |= {"HCGN": "CG", "HCHN": "CH", "HCCC": "CCC", "GCYN": "GCY", "HCYN": "HCY"}


@dataclass
class _Layer:
    """One context's methylated calls or coverage, out of cells x regions x contexts x those two."""

    path: Path
    array: Any
    context: int
    kind: int

    def __getitem__(self, rows: np.ndarray) -> np.ndarray:
        distinct, order = np.unique(rows, return_inverse=True)
        with _reading(self.path):
            array = self.array if isinstance(self.array, h5py.Dataset) else self.array.oindex
            return array[distinct, :, self.context, self.kind][order]


def open_mcds(path: Path, bin_size: int) -> dict[str, Counts]:
    """Give `bins`, which are the regions of that size, and `genes`, which are the set whose name begins with that."""
    with _reading(path):
        stores = sorted([*path.glob(".zgroup"), *path.glob("*/.zgroup")])
        groups = [zarr.open_group(each.parent, mode="r") for each in stores] if path.is_dir() else [h5py.File(path)]
        sets = {key.removesuffix("_da"): group for group in groups for key in sorted(group) if key.endswith("_da")}
        regions = {name: _regions(group, name) for name, group in sets.items()}
        bins = [name for name, table in regions.items() if (table["end"] - table["start"]).median() == bin_size]
        if not bins:
            problem = f"none of its region sets ({examples(sets, 8)}) has bins of {bin_size} bases"
            raise InputError(problem, "Give the size of its bins as bin_size", path)
        counts = {"bins": _counts(path, sets[bins[0]], bins[0], named(regions[bins[0]]))}
        if not {"mc_CG", "cov_CG"} <= counts["bins"].layers.keys():
            raise InputError("has no CGN or HCGN counts in its bins", "Generate it again with those", path)
        for name in [name for name in sets if name.startswith("gene")][:1]:
            ids = _texts(sets[name][name])
            counts["genes"] = _counts(
                path, sets[name], name, regions[name].assign(gene_id=ids, gene_name=ids).set_axis(ids)
            )
    return counts


def _regions(group: Any, name: str) -> pd.DataFrame:
    start, end = (
        group[key if (key := f"{name}_{side}") in group else f"{name}_bin_{side}"] for side in ("start", "end")
    )
    return region_table(_texts(group[f"{name}_chrom"]), start[:], end[:])


def _counts(path: Path, group: Any, name: str, regions: pd.DataFrame) -> Counts:
    cells, contexts, kinds = (_texts(group[key]) for key in ("cell", "mc_type", "count_type"))
    if (array := group[f"{name}_da"]).shape != (len(cells), len(regions), len(contexts), len(kinds)):
        raise ValueError(f"{name}_da is not cell x {name} x mc_type x count_type")
    layers = {
        f"{kind}_{ours}": _Layer(path, array, contexts.index(theirs), kinds.index(kind))
        for theirs, ours in _CONTEXTS.items()
        for kind in ("mc", "cov")
        if theirs in contexts
    }
    return Counts(pd.DataFrame(index=cells), regions, layers)


def _texts(array: Any) -> list[str]:
    return [each.decode() if isinstance(each, bytes) else str(each) for each in array[:].tolist()]


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (OSError, KeyError, ValueError, RuntimeError) as error:
        raise InputError(f"cannot be read as MCDS ({error})", "Give the whole of what ALLCools wrote", path) from None
