"""AME's average odds of JASPAR 2018 in 10,000 regions of human sequence, against lightmotif with NumPy."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.timing import DATA, Result, time_peer, timed
from cisweave.core.dna import N, decode
from cisweave.core.sequences import Sequences
from cisweave.io.fasta import read_fasta
from cisweave.io.jaspar import read_jaspar
from cisweave.motifs.enrich import enrich
from cisweave.motifs.kmers import both_strands, odds_in
from cisweave.motifs.odds import average_odds

REGIONS, WIDTH = 10_000, 500


def measure(folder: Path) -> Iterator[Result]:
    """Give both the same odds. The peer only scores; cisweave also tests a fifth of the regions against the rest."""
    codes = np.concatenate([codes for _, codes in read_fasta(DATA / "motif/human_3Mb_unplaced/human_3Mb.fa.gz")])
    codes = codes[codes != N]
    starts = np.random.default_rng(1).integers(len(codes) - WIDTH, size=REGIONS)
    regions, motifs = Sequences(codes, starts, np.full(REGIONS, WIDTH)), read_jaspar(2018)
    is_foreground = np.arange(REGIONS) % 5 == 0
    ours, _ = timed(lambda: enrich(regions.take(is_foreground), regions.take(~is_foreground), motifs))

    matrices = odds_in(regions.packed(), motifs)
    np.savez(folder / "motifs.npz", *both_strands(matrices))
    (folder / "regions.txt").write_bytes(b"\n".join(decode(codes[start : start + WIDTH]) for start in starts))
    shutil.copy(Path(__file__).with_name("enrichment_peer.py"), folder / "peer.py")
    theirs = time_peer("python peer.py", folder, "motif") - time_peer("python -c __import__('peer')", folder, "motif")
    largest = np.abs(average_odds(matrices, regions) / np.load(folder / "scores.npy") - 1).max()
    job = f"enrichment, {len(motifs)} motifs x {REGIONS:,} regions"
    yield Result(job, "lightmotif", theirs, ours, 30, f"scores differ by at most {largest:.0e} of their size")
