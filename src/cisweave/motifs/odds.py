"""The average odds of motifs over sequences, which is AME's default score (McLeay and Bailey 2010)."""

from collections.abc import Sequence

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
    packed, widths = sequences.packed(), np.array([len(matrix) for matrix in matrices])
    kmers = kmers_of(packed.codes, widths.max() + K)
    scores, sums = (np.empty((len(matrices), len(packed)), np.float32), np.empty((len(packed), FLOATS), np.float32))
    order = np.argsort(widths, kind="stable")
    for first in range(0, len(order), FLOATS // 2):
        group = order[first : first + FLOATS // 2]
        table = aligned(kmer_table(both_strands([matrices[each] for each in group]), FLOATS, np.multiply, of_n=0))
        _sum_odds(kmers, packed.starts, packed.ends, table, (0,) * len(table), sums)
        windows = 2 * np.maximum(packed.lengths - widths[group, None] + 1, 1)
        scores[group] = (sums[:, 0::2] + sums[:, 1::2]).T[: len(group)] / windows
    return scores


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
