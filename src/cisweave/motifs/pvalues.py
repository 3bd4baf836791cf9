"""FIMO's integer scores and their exact p-values (Grant et al. 2011)."""

from typing import NamedTuple

import numpy as np

from cisweave.core.dna import Motif
from cisweave.core.kernel import kernel
from cisweave.motifs.kmers import odds

_RANGE = 1000  # a column's scores are whole numbers from 0 to this


class ScaledMotif(NamedTuple):
    """Integer scores. A window matches if they sum to `cutoff` or more; `pvalues` runs from there upwards."""

    scores: np.ndarray
    cutoff: int
    pvalues: np.ndarray
    scale: float
    offset: float  # a sum is `sum / scale + offset` bits


def scale_motif(motif: Motif, background: np.ndarray, threshold: float) -> ScaledMotif:
    """Scale a motif's log odds as FIMO does. `pvalues` is empty if no window can reach the threshold."""
    bits = np.log2(odds(motif, background))
    lowest = np.floor(bits.min())
    scale = np.floor(_RANGE / (bits.max() - lowest or 1))
    scores = np.floor((bits - lowest) * scale + 0.5).astype(np.int64)
    tail = np.cumsum(_distribution(scores, background)[::-1])
    passing = int(np.searchsorted(tail, threshold, "right"))
    return ScaledMotif(scores, len(tail) - passing, tail[:passing][::-1].copy(), scale, lowest * len(bits))


@kernel
def _distribution(scores: np.ndarray, background: np.ndarray) -> np.ndarray:
    """Convolve the columns: the probability of each sum in random sequence."""
    before = np.ones(1)
    for column in scores:
        after = np.zeros(len(before) + column.max())
        for base in range(4):
            shifted, frequency = after[column[base] :], background[base]
            for total in range(len(before)):
                shifted[total] += before[total] * frequency
        before = after
    return before
