"""Simulated cells to one indexed ALLC file, against ALLCools."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.methylomes import write_cell
from benchmarks.timing import Result, time_command, time_in_process, time_peer

SIZES, CELLS = {"chr1": 40_000_000, "chr2": 30_000_000}, 16


def measure(folder: Path) -> Iterator[Result]:
    """Time the merge, and compare every row of its result."""
    rng = np.random.default_rng(1)
    files = " ".join(write_cell(folder / f"{cell}.allc.tsv.gz", SIZES, rng).name for cell in range(CELLS))
    (folder / "sizes").write_text("".join(f"{chrom}\t{size}\n" for chrom, size in SIZES.items()))
    command = f"groups pool {files} --out ours.tsv.gz"
    ours, whole = time_in_process(command, folder), time_command(command, folder)
    start_up = time_peer("python -m ALLCools._merge_allc", folder)
    theirs = time_peer(
        f"allcools merge-allc --allc_paths {files} --output_path theirs.tsv.gz --chrom_size_path sizes --cpu 1", folder
    )
    one, other = (pd.read_csv(folder / f"{name}.tsv.gz", sep="\t", header=None) for name in ("ours", "theirs"))
    agreement = f"{len(one.merge(other)):,} shared of {len(one):,} and {len(other):,} rows"
    yield Result(f"merging {CELLS} ALLC files", "ALLCools", theirs - start_up, ours, 30, agreement)
    yield Result("the same, with start-up", "ALLCools", theirs, whole, None, "")
