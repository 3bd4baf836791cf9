"""A simulated fragments file to its matrix and each cell's quality, on disk, against SnapATAC2."""

from collections.abc import Iterator
from pathlib import Path

import anndata
import numpy as np
import pandas as pd

from benchmarks.timing import Result, time_command, time_in_process, time_peer
from cisweave.core.dna import decode
from cisweave.core.fragments import Fragments
from cisweave.core.intervals import tile
from cisweave.io.bed import write_bed
from cisweave.io.fragments_writer import fragments_writer

SIZES = {f"chr{number}": 150_000_000 for number in range(1, 21)}
FRAGMENTS, CELLS, DROPLETS = 20_000_000, 2000, 100_000
COMMAND = (
    "matrix atac --fragments fragments.tsv.gz --regions peaks.bed --chrom-sizes sizes --tss genes.gtf"
    " --min-fragments 500 --qc qc --out ours.h5ad"
)
PEER = """
import snapatac2 as snap
sizes = {name: int(size) for name, size in map(str.split, open("sizes"))}
data = snap.pp.import_fragments("fragments.tsv.gz", sizes, min_num_fragments=500, sorted_by_barcode=False, n_jobs=1)
snap.metrics.tsse(data, "genes.gtf")
snap.metrics.frip(data, {"frip": "peaks.bed"})
snap.metrics.frag_size_distr(data)
snap.pp.make_peak_matrix(data, peak_file="peaks.bed", counting_strategy="paired-insertion").write_h5ad("theirs.h5ad")
"""


def measure(folder: Path) -> Iterator[Result]:
    """Time both from file to file."""
    _write_inputs(folder, np.random.default_rng(1))
    (folder / "peer.py").write_text(PEER)
    (folder / "start.py").write_text("import snapatac2")
    ours, whole = time_in_process(COMMAND, folder), time_command(COMMAND, folder)
    theirs, start_up = (time_peer(f"python {name}.py", folder, "atac") for name in ("peer", "start"))
    one, other = (anndata.read_h5ad(folder / f"{name}.h5ad") for name in ("ours", "theirs"))
    differing = (one.X != other[one.obs_names, one.var_names].X).nnz
    agreement = f"{one.n_obs:,} and {other.n_obs:,} cells; {differing} of {one.X.nnz:,} counts differ"
    yield Result("fragments to matrix, with QC", "SnapATAC2", theirs - start_up, ours, 10, agreement)
    yield Result("the same, with start-up", "SnapATAC2", theirs, whole, None, "")


def _write_inputs(folder: Path, rng: np.random.Generator) -> None:
    peaks = tile(SIZES, 20_000).assign(start=lambda bins: bins["start"] + 5000, end=lambda bins: bins["start"] + 500)
    write_bed(peaks, folder / "peaks.bed")
    (folder / "sizes").write_text("".join(f"{chrom}\t{size}\n" for chrom, size in SIZES.items()))
    rows = [
        f'{chrom}\tsim\t{kind}\t{start + 250}\t{start + 9000}\t.\t+\t.\tgene_id "G{row}"; transcript_id "T{row}";\n'
        for row, chrom, start, _ in peaks[::6].itertuples()
        for kind in ("gene", "transcript")
    ]
    (folder / "genes.gtf").write_text("".join(rows))
    barcodes = [f"{decode(codes).decode()}-1" for codes in rng.integers(4, size=(CELLS + DROPLETS, 16))]
    depths = np.r_[rng.lognormal(9, 0.5, CELLS), rng.exponential(20, DROPLETS)]
    with fragments_writer(folder / "fragments.tsv.gz") as write:
        for chrom, size in SIZES.items():
            count, own = FRAGMENTS // len(SIZES), peaks["start"][peaks["chrom"] == chrom]
            in_peak = rng.choice(own, count) + rng.integers(-100, 500, count)
            start = np.where(rng.random(count) < 0.5, in_peak, rng.integers(size - 1000, size=count))
            columns = {"start": start, "end": start + rng.integers(40, 500, count)}
            columns["barcode"] = rng.choice(len(depths), count, p=depths / depths.sum())
            start, end, barcode = pd.DataFrame(columns).drop_duplicates().sort_values("start").to_numpy().T
            write(Fragments(start * 0, start, end, barcode, rng.geometric(0.6, len(start)), [chrom], barcodes))
