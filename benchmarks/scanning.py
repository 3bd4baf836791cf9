"""JASPAR 2018 over 3 Mb of human sequence at p < 1e-5, in memory and without set-up, against MOODS."""

from collections.abc import Iterator
from pathlib import Path

import MOODS.scan
import numpy as np

from benchmarks.timing import DATA, Result, timed
from cisweave.core.dna import decode
from cisweave.core.sequences import Sequences
from cisweave.io.fasta import read_fasta
from cisweave.io.jaspar import read_jaspar
from cisweave.motifs.kmers import both_strands
from cisweave.motifs.options import ScanOptions
from cisweave.motifs.pvalues import scale_motif
from cisweave.motifs.scan import Scanner

UNIFORM = np.full(4, 0.25)


def measure(_: Path) -> Iterator[Result]:
    """Give MOODS the same integer scores and cut-offs, so that both must find the same matches."""
    codes = np.concatenate([codes for _, codes in read_fasta(DATA / "motif/human_3Mb_unplaced/human_3Mb.fa.gz")])
    motifs, options = read_jaspar(2018), ScanOptions()
    scanner, sequences = Scanner(motifs, options), Sequences.pack([codes])
    ours, hits = timed(lambda: scanner.scan(sequences), repeats=7)

    scaled = [scale_motif(motif, UNIFORM, options.threshold) for motif in motifs]
    reachable = [number for number, each in enumerate(scaled) if len(each.pvalues)]
    matrices = [strand.T.astype(float).tolist() for strand in both_strands([scaled[each].scores for each in reachable])]
    cutoffs, text = [scaled[each].cutoff - 0.5 for each in reachable for _ in "+-"], decode(codes).decode()
    peer = MOODS.scan.Scanner(7)  # the window of its own command
    peer.set_motifs(matrices, UNIFORM.tolist(), cutoffs)
    theirs, matches = timed(lambda: peer.scan(text), repeats=7)

    found = {(reachable[row // 2], row % 2 == 1, match.pos) for row, own in enumerate(matches) for match in own}
    shared = found & set(hits[["motif", "minus", "start"]].itertuples(index=False))
    agreement = f"{len(shared):,} shared of {len(hits):,} and {len(found):,} matches"
    yield Result(f"scan, {len(motifs)} motifs x {len(codes) / 1e6:.0f} Mb", "MOODS", theirs, ours, 4, agreement)
