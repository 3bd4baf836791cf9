"""The sites behind an enrichment: the best match in each foreground sequence that counted as a hit."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from numpy import uint64

from cisweave.core.dna import Motif
from cisweave.core.kernel import kernel
from cisweave.core.sequences import Genome, Sequences
from cisweave.motifs.kmers import K, both_strands, kmer_table, kmers_of, odds_in
from cisweave.motifs.odds import each_average_odds

COLUMNS = ["chrom", "start", "end", "motif_id", "score", "strand"]  # BED's order; the score is in bits


def hit_sites(
    foreground: Sequences, source: Genome, motifs: Sequence[Motif], cutoffs: np.ndarray
) -> Iterator[pd.DataFrame]:
    """Give each motif's sites, by their places in `source`, which the foreground was cut from."""
    if not motifs:
        return
    packed = foreground.packed()
    matrices = odds_in(packed, motifs)
    kmers = kmers_of(packed.codes, max(map(len, matrices)) + K)
    record = np.searchsorted(source.chromosomes.starts, foreground.starts, "right") - 1
    chromosomes = pd.Categorical([name.replace('"', "'") for name in source.names]).take(record)
    shift = foreground.starts - source.chromosomes.starts[record] - packed.starts
    for number, scores in each_average_odds(matrices, packed):
        motif, matrix, rows = motifs[number], matrices[number], np.flatnonzero(scores >= cutoffs[number])
        table = kmer_table(both_strands([matrix]), 2, np.multiply, of_n=0)
        position, minus, odds = _best(kmers, packed.starts[rows], packed.ends[rows], table)
        start, strand = position + shift[rows], pd.Categorical.from_codes(minus, ["+", "-"])
        columns = chromosomes[rows], start, start + len(matrix), motif.id.replace('"', "'"), np.log2(odds).round(2)
        yield pd.DataFrame(dict(zip(COLUMNS, (*columns, strand), strict=True)))


@kernel
def _best(kmers: np.ndarray, starts: np.ndarray, ends: np.ndarray, table: np.ndarray) -> tuple[np.ndarray, ...]:
    position, minus, odds = starts.copy(), np.zeros(len(starts), np.int8), np.zeros(len(starts), np.float32)
    for row in range(len(starts)):
        best = np.float32(0)
        for at in range(uint64(starts[row]), uint64(ends[row])):
            forward = reverse = np.float32(1)
            for run in range(uint64(len(table))):
                kmer = kmers[at + run * uint64(K)]
                forward, reverse = forward * table[run, kmer, 0], reverse * table[run, kmer, 1]
            if max(forward, reverse) > best:
                position[row], minus[row], best = at, reverse > forward, max(forward, reverse)
        odds[row] = best
    return position, minus, odds
