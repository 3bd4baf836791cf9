"""Time and memory of every ATAC step on 50,000 simulated cells, 300,000 regions and 150 million tokens."""

import multiprocessing
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from cisweave.core.dna import decode
from cisweave.core.fragments import Fragments
from cisweave.core.intervals import tile
from cisweave.io.bed import write_bed
from cisweave.io.fragments_writer import fragments_writer

COLUMNS = ["step", "CPU s", "peak GB"]
SIZES = {f"chr{number}": 150_000_000 for number in range(1, 21)}
CELLS, TYPES, IN_PEAKS, ELSEWHERE, LIMIT = 50_000, 20, 162_000_000, 40_000_000, 8
MOTIF_INPUTS = "t/region_sets/atac_topics.tsv --regions t/regions.bed --genome genome.fa"
STEPS = [
    "matrix atac --fragments all.tsv.gz --regions peaks.bed --chrom-sizes sizes --tss genes.bed --qc qc --out a.h5ad",
    "matrix join a.h5ad --out x.h5ad",
    "topics fit x.h5ad --topics 50 --iterations 60 --out 1.h5ad",
    "topics select 1.h5ad --out t",
    "topics cluster t/chosen.h5ad --out t",
    "topics regions t/chosen.h5ad 1.h5ad --genes genes.bed --out t",
    "topics dars x.h5ad t/clusters.tsv --out t",
    "topics activity t/model.h5ad --genes genes.bed --out t",
    "topics signatures t/chosen.h5ad t/dar_sets/atac_dars.tsv --out t",
    "topics great t/region_sets/atac_topics.tsv --regions t/regions.bed --genes genes.bed --gmt sets.gmt --out g.tsv",
    "topics project x.h5ad --reference t/model.h5ad --out p",
    "topics compare t/chosen.h5ad --reference t/model.h5ad --out c.tsv",
    f"motifs target {MOTIF_INPUTS} --out m",
    f"motifs contrast {MOTIF_INPUTS} --out d.tsv",
    "groups split all.tsv.gz --cells t/clusters.tsv --out s",
    "groups track s/c1.tsv.gz --chrom-sizes sizes --out c1.bw",
    "groups peaks s/c1.tsv.gz --name c1 --chrom-sizes sizes --out s",
]


def measure(folder: Path) -> Iterator[list[str]]:
    """Run each command in turn. All cells are of one sample, which is the worst case for counting."""
    # A child starts with its parent's peak memory, so the inputs are made elsewhere.
    writer = multiprocessing.get_context("spawn").Process(target=_write_inputs, args=[folder])
    writer.start()
    writer.join()
    yield from (run_step(step, folder, LIMIT) for step in STEPS)


def run_step(step: str, folder: Path, limit: int) -> list[str]:
    """Give a command's row. It should need less than `limit` GB."""
    child = subprocess.Popen([sys.executable, "-m", "cisweave", *step.split()], cwd=folder)
    _, child.returncode, usage = os.wait4(child.pid, 0)
    if child.returncode:
        sys.exit(f"`cisweave {step}` failed")
    peak = usage.ru_maxrss / 2**20
    return [f"`{' '.join(step.split()[:2])}`", f"{sum(usage[:2]):.0f}", f"{peak:.1f}" + ", missed" * (peak >= limit)]


def _write_inputs(folder: Path) -> None:
    rng, peaks = np.random.default_rng(1), tile(SIZES, 10_000)
    peaks = peaks.assign(start=peaks["start"] + 5000, end=peaks["start"] + 5500)
    write_bed(peaks, folder / "peaks.bed")
    (folder / "sizes").write_text("".join(f"{chrom}\t{size}\n" for chrom, size in SIZES.items()))
    genes = [f"{chrom}\t{at + 250}\t{at + 30_000}\tG{row}\t0\t+\n" for row, chrom, at, _ in peaks[::15].itertuples()]
    (folder / "genes.bed").write_text("".join(genes))
    sets = ("\t".join(f"G{15 * gene}" for gene in rng.choice(len(genes), 40)) for _ in range(6000))
    (folder / "sets.gmt").write_text("".join(f"set{number}\t\t{each}\n" for number, each in enumerate(sets)))
    with (folder / "genome.fa").open("wb") as fasta:
        for chrom, size in SIZES.items():
            fasta.write(f">{chrom}\n".encode() + decode(rng.integers(4, size=size, dtype=np.uint8)) + b"\n")

    barcodes, depths = [f"cell{number}" for number in range(CELLS)], rng.lognormal(0, 0.4, CELLS)
    with fragments_writer(folder / "all.tsv.gz") as write:
        for chrom, size in SIZES.items():
            own, count = peaks["start"][peaks["chrom"] == chrom].to_numpy(), IN_PEAKS // len(SIZES)
            barcode = rng.permutation(np.repeat(np.arange(CELLS), rng.poisson(depths / depths.sum() * count)))
            peak = rng.integers(len(own), size=len(barcode))
            # Half of a cell's fragments fall in the twentieth of the peaks that its type has to itself.
            peak = np.where(rng.random(len(peak)) < 0.5, peak - peak % TYPES + barcode % TYPES, peak)
            noise = rng.integers(size - 500, size=ELSEWHERE // len(SIZES))
            start = np.append(own[peak] + rng.integers(400, size=len(peak)), noise)
            order = np.argsort(start)
            start, barcode = start[order], np.append(barcode, barcode[: len(noise)])[order]
            write(Fragments(start * 0, start, start + 100, barcode, start * 0 + 1, [chrom], barcodes))
