"""Time and memory of clustering 100,000 simulated methylomes, and of merging few files and many."""

import multiprocessing
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

from benchmarks.methylomes import write_cell
from benchmarks.planted import planted_counts
from benchmarks.scale import run_step
from cisweave.io.h5mu import write_counts

COLUMNS = ["step", "CPU s", "peak GB", "of"]
CELLS, BINS, TYPES, FILES, LIMIT = 100_000, 25_000, 10, (20, 200, 2000), 16
RUNS = 20  # of Leiden for each consensus; the default of 200 takes far longer


def measure(folder: Path) -> Iterator[list[str]]:
    """Run each command once."""
    # A child starts with its parent's peak memory, so the inputs are made elsewhere.
    writer = multiprocessing.get_context("spawn").Process(target=_write_inputs, args=[folder])
    writer.start()
    writer.join()
    for count in FILES:
        files = " ".join(f"{cell}.allc.tsv.gz" for cell in range(count))
        yield [*run_step(f"groups pool {files} --out pool.tsv.gz", folder, LIMIT), f"{count:,} files"]
    row = run_step(f"cells cluster counts.h5mu --runs {RUNS} --out cells", folder, LIMIT)
    cells = pd.read_csv(folder / "cells/clusters.tsv", sep="\t", keep_default_na=False)
    types, subtypes = (adjusted_rand_score(cells[f"{sub}type"], cells[f"{sub}cluster"]) for sub in ("", "sub"))
    yield [*row, f"{len(cells):,} cells; ARI {types:.2f} for types and {subtypes:.2f} for subtypes"]


def _write_inputs(folder: Path) -> None:
    rng = np.random.default_rng(1)
    for cell in range(max(FILES)):
        write_cell(folder / f"{cell}.allc.tsv.gz", {"chr1": 20_000_000}, rng)
    write_counts(planted_counts(rng, CELLS, TYPES, features=BINS), folder / "counts.h5mu")
