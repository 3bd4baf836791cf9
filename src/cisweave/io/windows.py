"""Sums over the sliding windows of each chromosome, which batches of cells hand on as HDF5."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import h5py
import numpy as np

from cisweave.core.errors import InputError
from cisweave.core.names import file_stem
from cisweave.io.files import writing


def write_windows(sums: Mapping[str, np.ndarray], path: Path) -> None:
    """Write an array for each chromosome."""
    with writing(path) as temporary, h5py.File(temporary, "w") as file:
        for chrom, values in sums.items():
            file.create_dataset(file_stem(chrom), data=values, compression="lzf", shuffle=True)


def sum_windows(paths: Iterable[Path], chromosomes: Iterable[str]) -> dict[str, np.ndarray]:
    """Add up the arrays of several files."""
    sums: dict[str, np.ndarray] = {}
    for path in paths:
        try:
            with h5py.File(path) as file:
                for chrom in chromosomes:
                    sums[chrom] = sums.get(chrom, 0) + file[file_stem(chrom)][:]
        except (OSError, KeyError, ValueError) as error:
            raise InputError(f"is no scan of this genome ({error})", "Give what `matrix scan` wrote", path) from None
    return sums
