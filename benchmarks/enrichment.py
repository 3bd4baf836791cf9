"""AME's average odds of JASPAR 2018 in 10,000 regions of human sequence, against lightmotif with NumPy."""

from collections.abc import Iterator
from pathlib import Path

import lightmotif
import numpy as np

from benchmarks.timing import DATA, Result, timed
from cisweave.core.dna import N, decode
from cisweave.core.sequences import Sequences
from cisweave.io.fasta import read_fasta
from cisweave.io.jaspar import read_jaspar
from cisweave.motifs.enrich import enrich
from cisweave.motifs.kmers import both_strands, odds_in
from cisweave.motifs.odds import average_odds

REGIONS, WIDTH = 10_000, 500


def measure(_: Path) -> Iterator[Result]:
    """Give both the same odds. The peer only scores; cisweave also tests a fifth of the regions against the rest."""
    codes = np.concatenate([codes for _, codes in read_fasta(DATA / "motif/human_3Mb_unplaced/human_3Mb.fa.gz")])
    codes = codes[codes != N]
    starts = np.random.default_rng(1).integers(len(codes) - WIDTH, size=REGIONS)
    regions, motifs = Sequences(codes, starts, np.full(REGIONS, WIDTH)), read_jaspar(2018)
    is_foreground = np.arange(REGIONS) % 5 == 0
    ours, _ = timed(lambda: enrich(regions.take(is_foreground), regions.take(~is_foreground), motifs))

    matrices, text = odds_in(regions.packed(), motifs), decode(codes[starts[:, None] + np.arange(WIDTH)]).decode()
    theirs, scores = timed(lambda: _lightmotif(text, matrices), repeats=1)
    largest = np.abs(average_odds(matrices, regions) / scores - 1).max()
    job = f"enrichment, {len(motifs)} motifs x {REGIONS:,} regions"
    yield Result(job, "lightmotif", theirs, ours, 30, f"scores differ by at most {largest:.0e} of their size")


def _lightmotif(text: str, matrices: list[np.ndarray]) -> np.ndarray:
    """Score all the regions end to end, and leave out the windows that span two."""
    sequence, scores = lightmotif.stripe(text), np.zeros((len(matrices), REGIONS))
    for number, strand in enumerate(both_strands(matrices)):
        matrix = lightmotif.ScoringMatrix(dict(zip("ACGT", np.log2(strand).T.tolist(), strict=True)))
        odds = np.exp2(np.asarray(matrix.calculate(sequence)).ravel()[: len(text)]).reshape(REGIONS, WIDTH)
        scores[number // 2] += odds[:, : WIDTH - len(strand) + 1].mean(1) / 2
    return scores
