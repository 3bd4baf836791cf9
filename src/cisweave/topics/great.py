"""Tests region sets for gene sets, as GREAT does (McLean et al. 2010)."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import sparse, stats

from cisweave.core.errors import InputError, examples
from cisweave.core.genes import extended, start_sites, territories
from cisweave.core.intervals import GenomeLine, centres, overlaps, region_table
from cisweave.core.names import require_shared_chromosomes
from cisweave.core.overlap import RegionIndex
from cisweave.core.stats import benjamini_hochberg

_UPSTREAM, _DOWNSTREAM, _FARTHEST = 5000, 1000, 1_000_000  # GREAT's "basal plus extension"


class Great:
    """The regulatory domains of the genes that are in any set, and a background: regions, or chromosomes' lengths.

    The domains' ends cut the genome into segments, each of which is wholly in or out of every domain.
    """

    def __init__(
        self, genes: pd.DataFrame, gene_sets: Mapping[str, list[str]], background: pd.DataFrame | Mapping[str, int]
    ) -> None:
        listed = pd.Series(gene_sets, dtype=object).explode().dropna()
        members = pd.DataFrame({"set": listed.index, "gene": listed.str.upper().to_numpy()}).drop_duplicates()
        sites = start_sites(genes[genes["gene_name"].str.upper().isin(members["gene"])])
        if sites.empty:
            problem = f"no gene of the sets ({examples(listed)}) is among the genes ({examples(genes['gene_name'])})"
            raise InputError(problem, "Give sets of gene symbols")
        is_genome = isinstance(background, Mapping)
        universe: pd.DataFrame = (
            region_table(list(background), 0, list(background.values())) if is_genome else background
        )
        require_shared_chromosomes("the genes", sites["chrom"].unique(), "the background", universe["chrom"].unique())

        self._line = GenomeLine()
        domains = territories(extended(sites, _UPSTREAM, _DOWNSTREAM - 1), extended(sites, _FARTHEST, _FARTHEST - 1))
        index, bounds = RegionIndex(domains, self._line), self._line.place(universe)
        self._edges = np.unique([0, *index.starts, *index.ends, *(bounds.ravel() if is_genome else []), 1 << 62])
        starts, ends = self._edges[:-1], self._edges[1:]
        self._weights = (ends - starts) * overlaps(starts, ends, bounds) if is_genome else self._count(universe)

        segment, domain = index.pairs(starts, ends)
        names, gene = np.unique(sites["gene_name"].str.upper().to_numpy()[domain], return_inverse=True)
        self._genes = _incidence(segment, gene, (len(starts), len(names)))
        reachable = self._weights @ self._genes > 0
        members = members[members["gene"].isin(names[reachable])]
        self._names, term = np.unique(members["set"], return_inverse=True)
        self._terms = _incidence(np.searchsorted(names, members["gene"]), term, (len(names), len(self._names)))
        self._covers, self._reachable = (self._genes @ self._terms > 0).astype(np.int8), reachable

    def test(self, regions: pd.DataFrame) -> pd.DataFrame:
        """Give the binomial test over regions and the hypergeometric one over genes, for the sets that have a hit."""
        counts = self._count(regions) * (self._weights > 0)
        hits, share = counts @ self._covers, self._weights @ self._covers / self._weights.sum()
        is_hit = counts @ self._genes > 0
        genes, sizes = is_hit.astype(np.int64) @ self._terms, self._terms.sum(0)
        table = pd.DataFrame({"gene_set": self._names, "regions": hits, "expected": share * counts.sum()})
        table["fold"] = table["regions"] / table["expected"]
        table["pvalue"] = stats.binom.sf(hits - 1, counts.sum(), share)
        table["qvalue"] = benjamini_hochberg(table["pvalue"].to_numpy())
        table["genes"], table["set_size"] = genes, sizes
        table["gene_pvalue"] = stats.hypergeom.sf(genes - 1, self._reachable.sum(), sizes, is_hit.sum())
        table["gene_qvalue"] = benjamini_hochberg(table["gene_pvalue"].to_numpy())
        return table[hits > 0]

    def _count(self, regions: pd.DataFrame) -> np.ndarray:
        segments = np.searchsorted(self._edges, self._line.place(centres(regions))[0], "right") - 1
        return np.bincount(segments, minlength=len(self._edges) - 1)


def _incidence(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows), bool), (rows, columns)), shape).astype(np.int32)
