"""The average odds of motifs over sequences, which is AME's default score (McLeay and Bailey 2010)."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy import uint64

from cisweave.core import vector
from cisweave.core.kernel import kernel
from cisweave.core.sequences import Sequences
from cisweave.core.vector import FLOATS, load
from cisweave.motifs.kmers import KMERS, K, aligned, both_strands, kmer_table, kmers_of


def average_odds(matrices: Sequence[np.ndarray], sequences: Sequences) -> np.ndarray:
    """Average each odds matrix over every window of each sequence, on both strands, as [motif, sequence].

    A window that holds an N scores nothing, and so does a sequence that is shorter than the motif.
    """
    scores = np.empty((len(matrices), len(sequences)), np.float32)
    for number, own in each_average_odds(matrices, sequences):
        scores[number] = own
    return scores


def each_average_odds(matrices: Sequence[np.ndarray], sequences: Sequences) -> Iterator[tuple[int, np.ndarray]]:
    """Give those scores one matrix at a time, with its number, from the narrowest to the widest."""
    packed, widths = sequences.packed(), np.array([len(matrix) for matrix in matrices])
    kmers, sums = kmers_of(packed.codes, widths.max() + K), np.empty((len(packed), FLOATS), np.float32)
    order = np.argsort(widths, kind="stable")
    for first in range(0, len(order), FLOATS // 2):
        group = order[first : first + FLOATS // 2]
        table = aligned(kmer_table(both_strands([matrices[each] for each in group]), FLOATS, np.multiply, of_n=0))
        _sum_odds(kmers, packed.starts, packed.ends, table, (0,) * len(table), sums)
        for lane, number in enumerate(group):
            windows = 2 * np.maximum(packed.lengths - widths[number] + 1, 1).astype(np.float32)
            yield number, (sums[:, 2 * lane] + sums[:, 2 * lane + 1]) / windows


@kernel
def _sum_odds(
    kmers: np.ndarray, starts: np.ndarray, ends: np.ndarray, table: np.ndarray, runs: tuple[int, ...], sums: np.ndarray
) -> None:
    for sequence in range(len(starts)):
        total = vector.splat(np.float32(0))
        for position in range(uint64(starts[sequence]), uint64(ends[sequence])):
            window = load(table, kmers[position] * FLOATS)
            for run in range(1, len(runs)):
                window = window * load(table, (run * KMERS + kmers[position + uint64(run * K)]) * FLOATS)
            total = total + window
        vector.store(sums, sequence * FLOATS, total)
