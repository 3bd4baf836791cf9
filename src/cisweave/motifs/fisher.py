"""AME's test: Fisher's exact test at the score cut-off that best tells foreground from background."""

import math
from typing import NamedTuple

import numpy as np

from cisweave.core.kernel import inlined, kernel


class Split(NamedTuple):
    """The log p-values of the best cut-offs for enrichment and for depletion, and how many cut-offs there were.

    `cutoff` is the better of those two, and the hits are the sequences at or above it.
    """

    log_enrichment: float
    log_depletion: float
    cutoffs: int
    cutoff: float
    foreground_hits: int
    background_hits: int


def best_split(foreground: np.ndarray, background: np.ndarray, floor: float) -> Split:
    """Try every score from `floor` upwards as the cut-off."""
    own, other = (np.sort(scores[scores >= floor])[::-1].copy() for scores in (foreground, background))
    enriched, *excess = _sweep(own, other, len(foreground), len(background))
    depleted, *lack = _sweep(other, own, len(background), len(foreground))
    hits, false_hits = excess if enriched <= depleted else lack[::-1]
    cutoff = min([np.inf, *own[:hits][-1:], *other[:false_hits][-1:]])
    return Split(enriched, depleted, max(len(own) + len(other), 1), cutoff, hits, false_hits)


@kernel
def _sweep(hits: np.ndarray, false_hits: np.ndarray, positives: int, negatives: int) -> tuple[float, int, int]:
    best, false = (0.0, 0, 0), 0
    for true in range(1, len(hits) + 1):
        while false < len(false_hits) and false_hits[false] >= hits[true - 1]:
            false += 1
        # Only the last of a run of foreground sequences can be best, and only if they are in excess.
        next_is_true = true < len(hits) and (false == len(false_hits) or hits[true] > false_hits[false])
        if next_is_true or true * negatives < false * positives:
            continue
        point = _log_choose(positives, true) + _log_choose(negatives, false)
        point -= _log_choose(positives + negatives, true + false)
        if point < best[0]:
            tail = point + _log_tail_over_point(true, false, positives, negatives)
            best = (tail, true, false) if tail < best[0] else best
    return best


@inlined
def _log_choose(total: int, chosen: int) -> float:
    return math.lgamma(total + 1) - math.lgamma(chosen + 1) - math.lgamma(total - chosen + 1)


@inlined
def _log_tail_over_point(true: int, false: int, positives: int, negatives: int) -> float:
    total = term = 1.0
    while term > 1e-12 * total:
        term *= (positives - true) * false / ((true + 1) * (negatives - false + 1))
        total, true, false = total + term, true + 1, false - 1
    return math.log(total)
