"""Makes one methylome, with contexts and strands, of a cell's Bismark files."""

import numpy as np

from cisweave.core.cytosines import CONTEXTS, Methylome, concatenate
from cisweave.core.dna import C, G, N, T
from cisweave.core.errors import InputError
from cisweave.core.names import chromosome_key, on_chromosomes

_MOST_MISPLACED = 0.1  # of a cell's sites may be no cytosine of the genome, as where that is masked

# Each context's number under its upstream base, which is none for the last, and its two downstream bases.
_NUMBERS = np.array(
    [[[CONTEXTS.index(f"{up}C{one}{two}") for two in "ACGTN"] for one in "ACGTN"] for up in [*"ACGTN", ""]], np.uint8
)
_AFTER_G, _AFTER_H = (np.array([CONTEXTS.index(up + each[-3:]) for each in CONTEXTS], np.uint8) for up in "GH")
_GCH = CONTEXTS.index("GCHN")


def with_gpc(cpg: Methylome, gpc: Methylome) -> Methylome:
    """Join NOMe's two files. A site that is in both is GCG."""
    chromosomes = {}
    for chrom, sites in cpg:
        sites["context"] = _AFTER_H[sites["context"]]
        chromosomes[chromosome_key(chrom)] = chrom, sites
    for name, sites in gpc:
        chrom, others = chromosomes.get(chromosome_key(name), (name, sites[:0]))
        is_unknown = (sites["context"] == CONTEXTS.index("CGN")) & ~np.isin(sites["position"], others["position"])
        sites["context"] = np.where(is_unknown, _GCH, _AFTER_G[sites["context"]])
        both = concatenate([sites, others])
        chromosomes[chromosome_key(chrom)] = chrom, both[np.unique(both["position"], return_index=True)[1]]
    return chromosomes.values()


def in_genome(methylome: Methylome, genome: dict[str, np.ndarray], *, nome: bool) -> Methylome:
    """Look up each site's strand and context, with NOMe the upstream base too. `genome` holds base codes."""
    total, misplaced = 0, []
    for chrom, called in on_chromosomes(methylome, genome, "the file"):
        codes = genome[chrom]
        bases, total = codes[called["position"]], total + len(called)
        is_cytosine = (bases == C) | (bases == G)
        misplaced.append((chrom, called["position"][~is_cytosine]))
        sites = called[is_cytosine]
        sites["minus"] = bases[is_cytosine] == G
        before, one, two = (_base(codes, sites, step) for step in (-1, 1, 2))
        sites["context"] = _NUMBERS[before if nome else -1, one, two]
        yield chrom, sites
    if (count := sum(len(positions) for _, positions in misplaced)) > _MOST_MISPLACED * total:
        first = next(f"{chrom}:{positions[0] + 1}" for chrom, positions in misplaced if len(positions))
        problem = f"{count} of its {total} sites, such as {first}, are no cytosine of the genome"
        raise InputError(problem, "Use files of one build, with positions that count from 1")


def _base(codes: np.ndarray, sites: np.ndarray, step: int) -> np.ndarray:
    """Give the base some steps along each site's own strand."""
    places = sites["position"] + np.where(sites["minus"], -step, step)
    bases = np.where((places >= 0) & (places < len(codes)), codes.take(places, mode="clip"), N)
    return np.where(sites["minus"] & (bases != N), T - bases.astype(int), bases)
