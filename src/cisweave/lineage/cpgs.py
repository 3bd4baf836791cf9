"""The CpG sites of samples, alone and side by side."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cisweave.core.cytosines import CG, SITE, Methylome, select
from cisweave.core.kernel import kernel
from cisweave.core.names import chromosome_key, is_autosome
from cisweave.lineage.options import SiteOptions

#: One sample's sites, under the names of its chromosomes.
Cpgs = Mapping[str, np.ndarray]


class Tally(NamedTuple):
    """The sites of one chromosome that any sample covers. `counts` is methylated and all calls x samples x sites."""

    chrom: str
    sites: np.ndarray
    counts: np.ndarray


def cpgs_of(methylome: Methylome, options: SiteOptions) -> dict[str, np.ndarray]:
    """Keep the sites to test. Where the upstream base is known, GCG is not among them, since NOMe methylates it."""
    wanted = ((chrom, sites) for chrom, sites in methylome if is_autosome(chrom) or not options.autosomes_only)
    return {chrom: _covered(select(sites, CG), options.merge_strands) for chrom, sites in wanted}


def depth_of(cpgs: Cpgs) -> dict[str, int]:
    """Count a sample's sites and calls."""
    return {"sites": sum(map(len, cpgs.values())), "calls": sum(int(each["coverage"].sum()) for each in cpgs.values())}


def tallies(samples: Sequence[Cpgs]) -> Iterator[Tally]:
    """Line samples up, a chromosome at a time. It is named as in the first sample that has it."""
    names = [{chromosome_key(chrom): chrom for chrom in sample} for sample in samples]
    for key, chrom in {key: chrom for own in reversed(names) for key, chrom in own.items()}.items():
        # An .npz file forgets that its records are aligned, and the kernels would be compiled anew.
        own = [
            sample[its[key]].view(SITE) if key in its else np.zeros(0, SITE)
            for sample, its in zip(samples, names, strict=True)
        ]
        sites = own[0]
        for other in own[1:]:
            sites = _union(sites, other)
        counts = np.zeros((2, len(own), len(sites)), np.uint32)
        for row, each in enumerate(own):
            _spread(each, sites, counts[0, row], counts[1, row])
        yield Tally(chrom, sites, counts)


@kernel
def _covered(sites: np.ndarray, merge_strands: bool) -> np.ndarray:
    """Drop the sites with no calls. If asked, sum each CpG at its plus strand, whether or not that one is covered."""
    count = 0
    for site in sites:
        if merge_strands:
            site["position"], site["minus"] = max(site["position"] - site["minus"], 0), False
        if count and sites[count - 1]["position"] == site["position"]:
            sites[count - 1]["methylated"] += site["methylated"]
            sites[count - 1]["coverage"] += site["coverage"]
        elif site["coverage"]:
            sites[count], count = site, count + 1
    return sites[:count].copy()


@kernel
def _union(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    both, at, count = np.empty(len(one) + len(other), one.dtype), 0, 0
    for site in one:
        while at < len(other) and other[at]["position"] <= site["position"]:
            both[count] = other[at]
            count, at = count + (other[at]["position"] < site["position"]), at + 1
        both[count], count = site, count + 1
    for site in other[at:]:
        both[count], count = site, count + 1
    return both[:count]


@kernel
def _spread(own: np.ndarray, sites: np.ndarray, methylated: np.ndarray, coverage: np.ndarray) -> None:
    at = 0
    for site in own:
        while sites[at]["position"] < site["position"]:
            at += 1
        methylated[at], coverage[at] = site["methylated"], site["coverage"]
