"""Families of motifs that are too alike for their enrichment to be told apart."""

from collections.abc import Sequence

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from cisweave.core.dna import Motif

_ALIKE = 0.75  # mean similarity at which two families are one


def families_of(motifs: Sequence[Motif]) -> list[str]:
    """Cluster motifs by average linkage, and give each the name of its family's most typical member.

    Where that name is another family's too, the member's id follows it.
    """
    alike = similarities(motifs)
    numbers = np.ones(len(motifs), int)
    if len(motifs) > 1:
        linkage = hierarchy.average(squareform(np.maximum(1 - alike, 0), checks=False))
        numbers = hierarchy.fcluster(linkage, 1 - _ALIKE, "distance")
    typical = {}
    for number in np.unique(numbers):
        members = np.flatnonzero(numbers == number)
        typical[number] = motifs[members[alike[np.ix_(members, members)].sum(1).round(4).argmax()]]
    names = [motif.name for motif in typical.values()]
    labels = {
        key: f"{each.name} ({each.id})" if names.count(each.name) > 1 else each.name for key, each in typical.items()
    }
    return [labels[number] for number in numbers]


def similarities(motifs: Sequence[Motif]) -> np.ndarray:
    """Give the cosine of every two matrices, less a uniform background, at their best offset and strand."""
    width = max(len(motif.probabilities) for motif in motifs)
    padded = np.zeros((len(motifs), width, 4))
    for row, motif in zip(padded, motifs, strict=True):
        centred = motif.probabilities - 0.25
        row[: len(centred)] = centred / (np.linalg.norm(centred) or 1)
    forward, best = padded.reshape(len(motifs), -1), np.eye(len(motifs))
    for other in (forward, forward[:, ::-1].copy()):
        for shift in range(0, 4 * width, 4):
            np.maximum(best, forward[:, shift:] @ other[:, : 4 * width - shift].T, out=best)
            if other is not forward and shift:
                np.maximum(best, forward[:, :-shift] @ other[:, shift:].T, out=best)
    return np.maximum(best, best.T).round(9)
