"""Lookup tables that score four columns of many motifs in one step.

Each strand of a motif takes one lane of a vector. A window's score is then one lookup for every four columns,
whatever the number of lanes. N is a fifth letter, so it needs no special case, and nor do a sequence's ends.
"""

from collections.abc import Sequence

import numpy as np

from cisweave.core.dna import Motif, N
from cisweave.core.kernel import kernel
from cisweave.core.sequences import Sequences
from cisweave.core.vector import aligned_zeros

K = 4
KMERS = 5**K
_PSEUDOCOUNT = 0.1


def odds(motif: Motif, background: np.ndarray) -> np.ndarray:
    """Give each column's odds of A, C, G and T against a background, with the MEME suite's pseudocount."""
    smoothed = (motif.probabilities * motif.sites + _PSEUDOCOUNT * background) / (motif.sites + _PSEUDOCOUNT)
    return smoothed / background


def odds_in(packed: Sequences, motifs: Sequence[Motif]) -> list[np.ndarray]:
    """Give motifs' odds against the bases of some sequences, on both strands."""
    bases = np.array([np.count_nonzero(packed.codes == base) for base in range(N)]) + 1
    return [odds(motif, (bases + bases[::-1]) / (2 * bases.sum())) for motif in motifs]


def both_strands(matrices: Sequence[np.ndarray]) -> list[np.ndarray]:
    """Follow each matrix with its reverse complement."""
    return [strand for matrix in matrices for strand in (matrix, matrix[::-1, ::-1])]


def kmer_table(matrices: Sequence[np.ndarray], lanes: int, combine: np.ufunc, *, of_n: float) -> np.ndarray:
    """Combine each run of K columns over every k-mer, as [run, k-mer, lane].

    An N scores `of_n`, as does everything in a lane that has no matrix.
    """
    runs = -(-max(map(len, matrices)) // K)
    columns = np.full((runs * K, 5, lanes), combine.identity, np.float32)
    columns[0, :, len(matrices) :] = of_n
    for lane, matrix in enumerate(matrices):
        columns[: len(matrix), :N, lane], columns[: len(matrix), N, lane] = matrix, of_n
    table = columns[::K]
    for offset in range(1, K):
        table = combine(table[:, :, None], columns[offset::K, None]).reshape(runs, -1, lanes)
    return table


def aligned(table: np.ndarray) -> np.ndarray:
    """Copy a table to where vectors load fastest."""
    copy = aligned_zeros(table.shape, table.dtype)
    copy[:] = table
    return copy


@kernel
def kmers_of(codes: np.ndarray, padding: int) -> np.ndarray:
    """Give the number of the k-mer at each position, and at `padding` more, as if N followed the end."""
    bases = np.full(len(codes) + padding + K, N, np.uint8)
    for at in range(len(codes)):
        bases[at] = codes[at]
    kmers = np.empty(len(codes) + padding, np.uint16)
    for at in range(len(kmers)):
        kmers[at] = ((bases[at] * 5 + bases[at + 1]) * 5 + bases[at + 2]) * 5 + bases[at + 3]
    return kmers
