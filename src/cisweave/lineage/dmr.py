"""Differentially methylated sites and regions among two groups or many."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from cisweave.core.cytosines import CONTEXTS, SITE, Methylome
from cisweave.core.intervals import region_table
from cisweave.core.names import require_shared_chromosomes
from cisweave.core.stats import benjamini_hochberg
from cisweave.core.tree import Node, Sample
from cisweave.lineage.candidates import Candidates, find_candidates, joined, pooled, replicate_rows
from cisweave.lineage.cpgs import Cpgs, cpgs_of, depth_of, tallies
from cisweave.lineage.design import Group, groups_of, usable
from cisweave.lineage.options import CallOptions, DmrOptions
from cisweave.lineage.rms import residuals

HYPO, HYPER = -1, 1
_OUTLYING = 2.33  # standard errors: the outermost 1% on either side, as methylpy takes


class Comparison(NamedTuple):
    """The differential sites and the DMRs, in genome order, and how many sites were tested.

    A site has the row of its `dmr`, or -1. `site_counts` is methylated and all calls x tested groups x sites, and
    `dmr_counts` the same x replicates x DMRs. `calls` is HYPO, HYPER or 0 for each DMR x tested group.
    """

    groups: Sequence[Group]
    tested: int
    sites: pd.DataFrame
    site_counts: np.ndarray
    dmrs: pd.DataFrame
    dmr_counts: np.ndarray
    calls: np.ndarray


def compare(methylomes: Mapping[str, Mapping[str, Methylome]], options: DmrOptions) -> Comparison:
    """Find the DMRs among some groups, each given as its replicates' methylomes under their names."""
    samples: dict[str, Cpgs] = {}
    leaves = []
    for name, replicates in methylomes.items():
        own = {Sample(str(len(samples) + at), key): each for at, (key, each) in enumerate(replicates.items())}
        samples |= {sample.stem: cpgs_of(each, options) for sample, each in own.items()}
        leaves.append(Node(name, samples=tuple(own)))
    first, *others = samples.values()
    for other in others:
        require_shared_chromosomes("the first sample", first, "another", other)
    groups = groups_of(leaves, {stem: depth_of(cpgs) for stem, cpgs in samples.items()}, options)
    found = joined(find_candidates(tally, groups, options.fdr) for tally in tallies([first, *others]))
    return call_dmrs(found, groups, options, merged=options.merge_strands)


def call_dmrs(found: Candidates, groups: Sequence[Group], options: CallOptions, *, merged: bool) -> Comparison:
    """Give the whole genome's candidates their q-values, and join the differential ones into DMRs."""
    tested = usable(groups)
    sites, counts, running = _differential(found, sum(len(group.replicates) for group in tested), options.fdr)
    sites.insert(2, "end", sites["start"] + 1 + merged)
    site_counts = pooled(counts, tested)
    is_apart = (sites["chrom"] != sites["chrom"].shift()) | (sites["start"].diff() > options.max_gap)
    begins = is_apart.to_numpy(copy=True)
    begins[1:] |= _turns(site_counts)
    first, last = np.flatnonzero(begins), np.flatnonzero(np.roll(begins, -1))

    spans = (running[..., last] - running[..., first] + counts[..., first]).astype(np.int64)
    calls = _calls(spans, tested, options)
    is_kept = (last - first + 1 >= options.min_sites) & calls.any(1)
    sites["dmr"] = np.where(is_kept, np.cumsum(is_kept) - 1, -1)[np.cumsum(begins) - 1]
    first, last = first[is_kept], last[is_kept]
    dmrs = region_table(sites["chrom"].array[first], sites["start"].array[first], sites["end"].array[last])
    dmrs = dmrs.assign(sites=last - first + 1, last_site=sites["start"].array[last])
    return Comparison(groups, found.tested, sites, site_counts, dmrs, spans[..., is_kept], calls[is_kept])


def _differential(found: Candidates, replicates: int, fdr: float) -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
    """Give the sites that pass, with their counts and running sums."""

    def field(name: str, nothing: np.ndarray) -> np.ndarray:
        return np.concatenate([nothing, *(records[name] for records in found.records.values())])

    pvalues = field("pvalue", np.zeros(0))
    qvalues = benjamini_hochberg(pvalues, found.tested)
    chromosome = np.repeat(np.arange(len(found.records)), [len(records) for records in found.records.values()])
    passes = qvalues <= fdr
    sites = field("site", np.zeros(0, SITE))[passes]
    columns = {
        "chrom": pd.Categorical.from_codes(chromosome[passes], list(found.records)),
        "start": sites["position"].astype(np.int64),
        "strand": pd.Categorical.from_codes(sites["minus"].astype(int), ["+", "-"]),
        "context": pd.Categorical.from_codes(sites["context"].astype(int), CONTEXTS),
        "pvalue": pvalues[passes],
        "qvalue": qvalues[passes],
    }
    nothing = np.zeros((0, 2, replicates), np.uint32)
    counts, running = (np.moveaxis(field(name, nothing)[passes], 0, 2) for name in ("counts", "running"))
    return pd.DataFrame(columns), counts, running


def _turns(counts: np.ndarray) -> np.ndarray:
    """Tell between which neighbouring sites a group changes sides, or the two groups that lie farthest out do."""
    departures = residuals(counts[0].T, counts[1].T)
    sides, distances = _sides(departures), np.abs(departures)
    is_farthest = distances == distances.max(1, keepdims=True, initial=0)
    crosses = departures[1:] * departures[:-1] < 0
    is_handed_over = (crosses & is_farthest[1:]).any(1) & (crosses & is_farthest[:-1]).any(1)
    return (sides[1:] * sides[:-1] < 0).any(1) | is_handed_over


def _sides(departures: np.ndarray) -> np.ndarray:
    """Tell, as sites x groups, which groups lie far below or above the rest. The farthest always counts."""
    least = np.minimum(np.abs(departures).max(1, keepdims=True, initial=0) * 0.999, _OUTLYING)
    return (np.sign(departures) * (np.abs(departures) >= least)).astype(np.int8)


def _calls(spans: np.ndarray, groups: Sequence[Group], options: CallOptions) -> np.ndarray:
    """Call the groups that stand out over a span, and by enough: both pooled, and in enough of their replicates."""
    counts = pooled(spans, groups)
    sides, weights = _sides(residuals(counts[0].T, counts[1].T)), counts[1].T
    with np.errstate(invalid="ignore"):
        levels, of_replicates = (counts[0] / counts[1]).T, (spans[0] / spans[1]).T
        calls = np.zeros_like(sides)
        for side in (HYPO, HYPER):
            # Signed so that a group must be high, and the others low.
            own = _reached(side * of_replicates, groups, options.min_replicates)
            others = -_reached(-side * of_replicates, groups, options.min_replicates)
            difference = np.minimum(side * (levels - _of_others(levels, weights)), own - _of_others(others, weights))
            calls[(sides == side) & (difference > options.min_difference)] = side
    return calls


def _reached(levels: np.ndarray, groups: Sequence[Group], count: int) -> np.ndarray:
    """Give the highest level that `count` of each group's replicates reach, or all those that have one."""
    reached = np.empty((len(levels), len(groups)))
    for number, rows in enumerate(replicate_rows(groups)):
        reached[:, number] = -np.fmax.reduce(np.sort(-levels[:, rows])[:, :count], axis=1)
    return reached


def _of_others(levels: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Give, for each group, the weighted mean of the other groups' levels."""
    weighted = np.nan_to_num(levels) * weights
    return (weighted.sum(1, keepdims=True) - weighted) / (weights.sum(1, keepdims=True) - weights)
