"""Single NOMe methylomes: sparse reads over each cell type's levels of mCG, mCH and GpC methylation."""

import numpy as np

from cisweave.core.cytosines import CONTEXTS, SITE, Methylome
from cisweave.core.dna import C, G, T
from cisweave.simulate.plan import ENHANCER_WIDTH, FACTORS, SIZES, Plan, is_active, offsets, paint

_READ = 130  # bases
_DEPTH = 0.08  # of each strand, in the median cell
_FOOTPRINT = 160  # bases that a bound factor opens

# How much of the time a factor is bound, where its site is unmethylated and where it is methylated.
_BINDING = {"MethylMinus": (0.8, 0.0), "MethylPlus": (0.2, 0.8), "Little effect": (0.4, 0.4)}


class Cytosines:
    """Every cytosine of the genome, on both strands, by its place on the line of chromosomes."""

    def __init__(self, codes: np.ndarray) -> None:
        self.bounds = np.cumsum([0, *SIZES.values()])
        places = np.flatnonzero((codes == C) | (codes == G))
        self.places = places[~np.isin(places, self.bounds[:, None] + np.arange(-2, 2))]  # those with a full context
        self.minus = codes[self.places] == G
        around = [codes[self.places + np.where(self.minus, -step, step)] for step in (-1, 1, 2)]
        before, after, last = (np.where(self.minus, T - bases, bases) for bases in around)
        self.in_cpg, self.in_gpc = after == G, before == G
        numbers = np.array([[[CONTEXTS.index(f"{a}C{b}{c}") for c in "ACGT"] for b in "ACGT"] for a in "ACGT"])
        self.context = numbers[before, after, last]


class CellType:
    """One cell type's levels at every cytosine, from which its cells are drawn."""

    def __init__(self, name: str, plan: Plan, cytosines: Cytosines) -> None:
        self.cytosines, size = cytosines, cytosines.bounds[-1]
        starts, use = offsets(plan.enhancers), is_active(plan.enhancers, name) * plan.enhancers["strength"].to_numpy()
        mcg = paint(np.full(size, 0.85), starts, ENHANCER_WIDTH, 0.85 * (1 - use))
        lengths = (plan.genes["end"] - plan.genes["start"]).to_numpy()
        mch = paint(np.ones(size), offsets(plan.genes), lengths, np.where(is_active(plan.genes, name), 0.3, 1.3))
        mch *= 0.015 if name == "Astro" else 0.04

        sites = zip(plan.sites["factor"], is_active(plan.sites, name), strict=True)
        bound = np.array([_BINDING[FACTORS[factor]][0 if is_unmethylated else 1] for factor, is_unmethylated in sites])
        closed = paint(np.full(size, 0.92), starts, ENHANCER_WIDTH, 0.92 * (1 - 0.5 * use))
        closed *= paint(np.ones(size), offsets(plan.sites) - _FOOTPRINT // 2, _FOOTPRINT, 1 - 0.6 * bound)

        self.endogenous = np.where(cytosines.in_cpg, mcg[cytosines.places], mch[cytosines.places])
        self.exposed = cytosines.in_gpc * (1 - closed[cytosines.places])

    def cell(self, rng: np.random.Generator) -> Methylome:
        """Draw a cell, with its own depth, mCH level, enzyme efficiency and failure of conversion."""
        every = self.cytosines
        rows, coverage = _covered(every, _DEPTH * rng.lognormal(0, 0.35), rng)
        endogenous = self.endogenous[rows] * np.where(every.in_cpg[rows], 1, rng.lognormal(0, 0.2))
        unmethylated = (1 - endogenous) * (1 - self.exposed[rows] * rng.uniform(0.8, 1)) * rng.uniform(0.992, 0.997)
        sites = np.empty(len(rows), SITE)
        sites["coverage"], sites["methylated"] = coverage, rng.binomial(coverage, 1 - unmethylated)
        sites["position"], sites["minus"], sites["context"] = every.places[rows], every.minus[rows], every.context[rows]
        pieces = np.split(sites, np.searchsorted(sites["position"], every.bounds[1:-1]))
        for chrom, first, piece in zip(SIZES, every.bounds, pieces, strict=False):
            piece["position"] -= first
            yield chrom, piece


def _covered(cytosines: Cytosines, depth: float, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Give the cytosines that reads cover on their own strand, and how often: at most once for each allele."""
    size = cytosines.bounds[-1]
    starts = np.sort(rng.integers(size, size=int(2 * depth * size / _READ)))
    first, stop = np.searchsorted(cytosines.places, [starts, starts + _READ])
    counts = stop - first
    rows = np.arange(counts.sum()) + np.repeat(stop - np.cumsum(counts), counts)
    on_strand = cytosines.minus[rows] == np.repeat(rng.random(len(starts)) < 0.5, counts)
    rows, coverage = np.unique(rows[on_strand], return_counts=True)
    return rows, np.minimum(coverage, 2)
