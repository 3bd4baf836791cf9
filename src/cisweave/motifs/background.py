"""Draws a background that is like the foreground in all but its motifs."""

import numpy as np
import pandas as pd

from cisweave.core.dna import C, G, N
from cisweave.core.kernel import kernel
from cisweave.core.sequences import Sequences

_KEPT = 0.95  # a larger background is drawn only while it matches this share of what a 1:1 draw would


def strata(sequences: Sequences) -> np.ndarray:
    """Give equal numbers to sequences of like length (to 5%), masking (10%), GC (2.5%) and CpG count."""
    gc, cpg, masked = _composition(sequences.codes, sequences.starts, sequences.lengths)
    lengths = np.maximum(sequences.lengths, 1)
    steps = (np.log(lengths) * 20, masked / lengths * 10, gc / np.maximum(lengths - masked, 1) * 40, 2 * np.sqrt(cpg))
    return np.asarray(np.ravel_multi_index(np.rint(steps).astype(np.int64), (512, 11, 41, 1 << 17)))


def match(
    foreground: np.ndarray, background: np.ndarray, most: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Choose rows of two arrays of strata, so that every stratum has the same ratio of one to the other.

    Where the background runs short, foreground is left out too.
    """
    wanted = pd.Series(foreground).value_counts()
    offered = pd.Series(background).value_counts().reindex(wanted.index, fill_value=0)
    kept = {ratio: np.minimum(wanted, offered // ratio) for ratio in range(1, most + 1)}
    ratio = max(ratio for ratio in kept if kept[ratio].sum() >= _KEPT * kept[1].sum())
    return _draw(foreground, kept[ratio], rng), _draw(background, kept[ratio] * ratio, rng)


def cut_alike(foreground: Sequences, background: Sequences, rng: np.random.Generator) -> tuple[Sequences, Sequences]:
    """Cut background sequences into pieces as long as the foreground's, which are trimmed to fit if they must."""
    lengths = np.minimum(foreground.lengths, background.lengths.max(initial=0))
    trimmed = Sequences(foreground.codes, foreground.starts + (foreground.lengths - lengths) // 2, lengths)
    usable = np.sort(lengths[lengths > 0])
    # Each background sequence takes one of the lengths that fit it, and is tiled with that.
    fitting = np.searchsorted(usable, background.lengths, "right")
    widths = usable[rng.integers(fitting[fitting > 0])]
    return trimmed, tiles(background.take(fitting > 0), widths)


def tiles(sequences: Sequences, widths: np.ndarray | int) -> Sequences:
    """Cut each sequence into as many whole pieces of its width as fit."""
    counts = sequences.lengths // widths
    place = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    lengths = np.repeat(np.broadcast_to(widths, len(counts)), counts)
    return Sequences(sequences.codes, np.repeat(sequences.starts, counts) + place * lengths, lengths)


def _draw(stratum: np.ndarray, quotas: pd.Series, rng: np.random.Generator) -> np.ndarray:
    shuffled = pd.Series(stratum).take(rng.permutation(len(stratum)))
    return np.sort(shuffled.index[shuffled.groupby(shuffled).cumcount() < shuffled.map(quotas)])


@kernel
def _composition(codes: np.ndarray, starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    counts = np.zeros((3, len(starts)), np.int64)
    for sequence, start in enumerate(starts):
        bases, gc, cpg, masked = codes[start : start + lengths[sequence]], 0, 0, 0
        for at in range(len(bases)):
            gc, masked = gc + ((bases[at] == C) | (bases[at] == G)), masked + (bases[at] == N)
        for at in range(len(bases) - 1):
            cpg += (bases[at] == C) & (bases[at + 1] == G)
        counts[0, sequence], counts[1, sequence], counts[2, sequence] = gc, cpg, masked
    return counts
