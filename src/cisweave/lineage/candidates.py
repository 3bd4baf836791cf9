"""Tests one chromosome's sites, and keeps all that genome-wide q-values and DMRs will need of them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from cisweave.core.cytosines import SITE
from cisweave.lineage.cpgs import Tally
from cisweave.lineage.design import Group, usable
from cisweave.lineage.rms import rms_pvalues


class Candidates(NamedTuple):
    """Each chromosome's sites whose p-value is at most the FDR, as no other's q-value can be, of how many tested.

    A record has the `site`, its `pvalue`, and as methylated and all calls x replicates both its `counts` and their
    `running` sums along the chromosome. Those may wrap around, which leaves their differences right.
    """

    records: dict[str, np.ndarray]
    tested: int


def find_candidates(tally: Tally, groups: Sequence[Group], fdr: float) -> Candidates:
    """Test each site that two groups cover. A group's replicates are pooled."""
    if len(groups := usable(groups)) < 2:
        return Candidates({}, 0)
    replicates = _summed(tally.counts, [samples for group in groups for samples in group.replicates.values()])
    methylated, coverage = pooled(replicates, groups)
    tested = np.flatnonzero((coverage > 0).sum(0) >= 2)
    pvalues = rms_pvalues(methylated.take(tested, 1), coverage.take(tested, 1))
    kept, shape = tested[pvalues <= fdr], replicates.shape[:2]
    records = np.empty(len(kept), [("site", SITE), ("pvalue", "f8"), ("counts", "u4", shape), ("running", "u4", shape)])
    records["site"], records["pvalue"] = tally.sites[kept], pvalues[pvalues <= fdr]
    records["counts"] = np.moveaxis(replicates[..., kept], 2, 0)
    records["running"] = np.moveaxis(replicates.cumsum(2, np.uint32, replicates)[..., kept], 2, 0)
    return Candidates({tally.chrom: records}, len(tested))


def joined(parts: Iterable[Candidates]) -> Candidates:
    """Join the candidates of different chromosomes, in the order of their names."""
    parts = list(parts)
    records = {chrom: own for part in parts for chrom, own in part.records.items()}
    return Candidates(dict(sorted(records.items())), sum(part.tested for part in parts))


def pooled(replicates: np.ndarray, groups: Sequence[Group]) -> np.ndarray:
    """Sum an array's second axis, from replicates to groups."""
    return _summed(replicates, replicate_rows(groups), np.int64)


def replicate_rows(groups: Sequence[Group]) -> list[range]:
    """Give the places of each group's replicates among those of all."""
    ends = np.cumsum([len(group.replicates) for group in groups], dtype=int)
    return [range(end - len(group.replicates), end) for group, end in zip(groups, ends, strict=True)]


def _summed(counts: np.ndarray, sets: Sequence[Sequence[int]], dtype: type = np.uint32) -> np.ndarray:
    sums: np.ndarray = np.zeros((2, len(sets), counts.shape[2]), dtype)
    for number, rows in enumerate(sets):
        for row in rows:
            sums[:, number] += counts[:, row]
    return sums
