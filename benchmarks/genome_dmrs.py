"""Time and memory of DMRs over a whole genome's 28 M CpGs."""

import multiprocessing
from collections.abc import Iterator
from pathlib import Path

from benchmarks.methylomes import write_pseudobulks
from benchmarks.scale import run_step

COLUMNS = ["step", "CPU s", "peak GB", "of"]
CHROMOSOMES, SITES, LIMIT = 14, 2_000_000, 4


def measure(folder: Path) -> Iterator[list[str]]:
    """Run each command once."""
    for samples, depth in [(2, 30), (2, 200), (4, 15)]:
        files = [folder / f"{number}.tsv.gz" for number in range(samples)]
        # A child starts with its parent's peak memory, so the inputs are made elsewhere.
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            pool.apply(write_pseudobulks, (files, CHROMOSOMES, SITES, depth))
        row = run_step(f"lineage dmr {' '.join(path.name for path in files)} --out .", folder, LIMIT)
        yield [*row, f"{samples} samples of 28 M CpGs at {depth}x"]
