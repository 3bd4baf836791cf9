"""Differentially methylated sites and regions between two samples."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from cisweave.core.cytosines import CG, Methylome, select
from cisweave.core.errors import InputError
from cisweave.core.intervals import range_sums
from cisweave.core.kernel import kernel
from cisweave.core.names import chromosome_key, require_shared_chromosomes
from cisweave.core.stats import benjamini_hochberg
from cisweave.lineage.options import DmrOptions
from cisweave.lineage.rms import rms_pvalues


class Comparison(NamedTuple):
    """The differential sites and the DMRs of samples A and B, in genome order, and how many sites were tested."""

    sites: pd.DataFrame
    dmrs: pd.DataFrame
    tested: int


class _Paired(NamedTuple):
    """The CpG sites that both samples cover. Counts are 2 samples x sites."""

    chromosomes: np.ndarray
    chromosome: np.ndarray
    position: np.ndarray
    methylated: np.ndarray
    coverage: np.ndarray


def compare(a: Methylome, b: Methylome, options: DmrOptions, *, b_includes_a: bool = False) -> Comparison:
    """Test every CpG that both samples cover, and join the differential ones into DMRs.

    With `b_includes_a`, A is compared with the rest of B: one cell type against all the others.
    """
    paired = _pair(a, b, options.merge_strands, b_includes_a)
    pvalues = rms_pvalues(paired.methylated, paired.coverage)
    qvalues = benjamini_hochberg(pvalues)
    found = np.flatnonzero(qvalues <= options.fdr)
    (mc_a, mc_b), (cov_a, cov_b) = paired.methylated[:, found], paired.coverage[:, found]
    sites = _describe(paired, found, found, 2 if options.merge_strands else 1).assign(
        mc_a=mc_a, cov_a=cov_a, mc_b=mc_b, cov_b=cov_b, pvalue=pvalues[found], qvalue=qvalues[found]
    )
    return Comparison(sites, _collapse(paired, found, sites, options), len(pvalues))


def _collapse(paired: _Paired, found: np.ndarray, sites: pd.DataFrame, options: DmrOptions) -> pd.DataFrame:
    """Join neighbouring sites of one direction, and keep the blocks that pass the filters."""
    a_is_lower = sites["mc_a"] / sites["cov_a"] < sites["mc_b"] / sites["cov_b"]
    begins = (
        (sites["chrom"] != sites["chrom"].shift())
        | (sites["start"].diff() > options.max_gap)
        | (a_is_lower != a_is_lower.shift())
    ).to_numpy(bool)
    first, last = np.flatnonzero(begins), np.flatnonzero(np.roll(begins, -1))
    dmrs = _describe(paired, found[first], found[last], 2 if options.merge_strands else 1)
    dmrs["hypo"] = np.where(a_is_lower.to_numpy()[first], "a", "b")
    dmrs["sites"] = last - first + 1
    for sample, methylated, coverage in zip("ab", paired.methylated, paired.coverage, strict=True):
        span = found[first], found[last] + 1
        dmrs[f"level_{sample}"] = range_sums(methylated, *span) / range_sums(coverage, *span)
    difference = (dmrs["level_b"] - dmrs["level_a"]) * np.where(dmrs["hypo"] == "a", 1, -1)
    return dmrs[(dmrs["sites"] >= options.min_sites) & (difference > options.min_difference)].reset_index(drop=True)


def _describe(paired: _Paired, first: np.ndarray, last: np.ndarray, width: int) -> pd.DataFrame:
    chrom = paired.chromosomes[paired.chromosome[first]]
    return pd.DataFrame({"chrom": chrom, "start": paired.position[first], "end": paired.position[last] + width})


def _pair(a: Methylome, b: Methylome, merge_strands: bool, b_includes_a: bool) -> _Paired:
    ours = {chromosome_key(chrom): (chrom, _cpgs(sites, merge_strands)) for chrom, sites in a}
    names_a, names_b, shared = [chrom for chrom, _ in ours.values()], [], {}
    for chrom, sites in b:
        names_b.append(chrom)
        if (key := chromosome_key(chrom)) in ours:
            name, own = ours.pop(key)
            shared[name] = _intersect(own, _cpgs(sites, merge_strands), b_includes_a)
    require_shared_chromosomes("the first sample", names_a, "the second", names_b)
    names = sorted(shared)
    chromosome = np.repeat(np.arange(len(names), dtype=np.int32), [len(shared[name]) for name in names])
    rows = np.concatenate([np.zeros((0, 5), np.int32), *map(shared.pop, names)]).T
    if (rows[2] < 0).any() or (rows[2] > rows[4]).any():
        raise InputError("the second sample does not include the first", "Give the pool of all cell types")
    return _Paired(np.array(names, object), chromosome, rows[0], rows[1:3], rows[3:5])


def _cpgs(sites: np.ndarray, merge_strands: bool) -> np.ndarray:
    cpgs = select(sites, CG)
    return _merge_strands(cpgs) if merge_strands else cpgs


@kernel
def _merge_strands(sites: np.ndarray) -> np.ndarray:
    """Sum each CpG, in place, at the position of its plus strand, whether or not that strand is covered."""
    count = 0
    for site in sites:
        site["position"] = max(site["position"] - site["minus"], 0)
        if count and sites[count - 1]["position"] == site["position"]:
            sites[count - 1]["methylated"] += site["methylated"]
            sites[count - 1]["coverage"] += site["coverage"]
        else:
            sites[count], count = site, count + 1
    return sites[:count]


@kernel
def _intersect(a: np.ndarray, b: np.ndarray, b_includes_a: bool) -> np.ndarray:
    """Give rows of position, both methylated counts and both coverages."""
    rows = np.empty((min(len(a), len(b)), 5), np.int32)
    in_b = count = 0
    for one in a:
        while in_b < len(b) and b[in_b]["position"] < one["position"]:
            in_b += 1
        if in_b < len(b) and b[in_b]["position"] == one["position"]:
            row = rows[count]
            row[0], row[1], row[3] = one["position"], one["methylated"], one["coverage"]
            row[2] = b[in_b]["methylated"] - row[1] * b_includes_a
            row[4] = b[in_b]["coverage"] - row[3] * b_includes_a
            count += row[3] != 0 and row[4] != 0
    return rows[:count]
