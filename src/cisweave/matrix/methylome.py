"""Counts each cell's methylation calls in bins and genes, and finds its open chromatin, in one pass."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from anndata import AnnData
from anndata.utils import make_index_unique
from scipy import sparse

from cisweave.core import cytosines
from cisweave.core.cytosines import Methylome, select
from cisweave.core.errors import InputError
from cisweave.core.intervals import named, rows_by_chromosome, tile
from cisweave.core.kernel import kernel
from cisweave.core.names import chromosome_key, require_shared_chromosomes
from cisweave.matrix.nome import false_discovery_rate, methylated_runs
from cisweave.matrix.options import MethylomeOptions

_CONTEXTS = {"CG": cytosines.CG, "CH": cytosines.CH}
_NOME_CONTEXTS = {"GCY": cytosines.GCY, "HCY": cytosines.HCY}


def count_methylomes(
    cells: Mapping[str, Methylome], sizes: Mapping[str, int], genes: pd.DataFrame | None, options: MethylomeOptions
) -> dict[str, AnnData]:
    """Give the matrices `bins`, `genes` (if there are any) and `nome` (for NOMe data).

    `bins` and `genes` hold the layers `mc_<context>` and `cov_<context>`, for CG and CH and, with NOMe, GCY and
    HCY. `nome` is binary, with each cell's `nome_fdr` in `obs`. Chromosomes that `sizes` lacks are skipped.
    """
    contexts = _CONTEXTS | _NOME_CONTEXTS if options.nome else _CONTEXTS
    tables = {"bins": named(tile(sizes, options.bin_size))}
    if genes is not None:
        tables["genes"] = genes.set_axis(make_index_unique(pd.Index(genes["gene_id"].to_numpy())))
    sums = {name: _RegionSums(table, len(cells), list(contexts)) for name, table in tables.items()}
    open_bins = _OpenBins(sizes, len(cells), options) if options.nome else None
    known = set(map(chromosome_key, sizes))
    for row, (cell, methylome) in enumerate(cells.items()):
        seen = []
        for chrom, sites in methylome:
            seen.append(chrom)
            if (key := chromosome_key(chrom)) not in known:
                continue
            by_context = {name: select(sites, mask) for name, mask in contexts.items()}
            for each in sums.values():
                each.add(row, key, by_context)
            if open_bins:
                _require_upstream_base(sites, cell)
                open_bins.add(row, key, by_context)
        require_shared_chromosomes(f"the cell {cell!r}", seen, "the genome", sizes)
    obs = pd.DataFrame(index=list(cells))
    matrices = {name: each.matrix(obs.copy()) for name, each in sums.items()}
    return matrices | {"nome": open_bins.matrix(obs)} if open_bins else matrices


def _require_upstream_base(sites: np.ndarray, cell: str) -> None:
    if len(sites) and not cytosines.HAS_UPSTREAM[sites["context"][0]]:
        problem = f"the cell {cell!r} has contexts such as {cytosines.CONTEXTS[sites['context'][0]]!r}"
        raise InputError(f"{problem}, with no upstream base", "NOMe needs four-letter contexts, such as 'GCTA'")


class _RegionSums:
    """Methylated and total calls, for each context, cell and region."""

    def __init__(self, regions: pd.DataFrame, cells: int, contexts: list[str]) -> None:
        self.regions, self.rows = regions, rows_by_chromosome(regions)
        self.spans = regions[["start", "end"]].to_numpy(np.int64)
        self.sums = {context: np.zeros((2, cells, len(regions)), np.uint32) for context in contexts}

    def add(self, cell: int, chrom: str, by_context: Mapping[str, np.ndarray]) -> None:
        if (rows := self.rows.get(chrom)) is None:
            return
        for context, sites in by_context.items():
            sums = _sum_calls(sites, self.spans[rows])
            if sums.max() >= 2**32:
                raise InputError(f"a region has {sums.max()} calls, over the limit of 2^32", "Use smaller bins")
            self.sums[context][:, cell, rows] = sums

    def matrix(self, cells: pd.DataFrame) -> AnnData:
        layers = {
            f"{kind}_{context}": counts
            for context, sums in self.sums.items()
            for kind, counts in zip(("mc", "cov"), sums, strict=True)
        }
        return AnnData(obs=cells, var=self.regions, layers=layers)


@kernel
def _sum_calls(sites: np.ndarray, spans: np.ndarray) -> np.ndarray:
    sums, positions = np.zeros((2, len(spans)), np.int64), sites["position"]
    for region, (start, end) in enumerate(spans):
        methylated = coverage = 0
        for site in sites[np.searchsorted(positions, start) : np.searchsorted(positions, end)]:
            methylated, coverage = methylated + site["methylated"], coverage + site["coverage"]
        sums[0, region], sums[1, region] = methylated, coverage
    return sums


class _OpenBins:
    """The bins in which each cell has a run of methylated GCY."""

    def __init__(self, sizes: Mapping[str, int], cells: int, options: MethylomeOptions) -> None:
        self.options, self.bins = options, named(tile(sizes, options.nome_bin_size))
        self.rows = rows_by_chromosome(self.bins)
        self.open = [[np.zeros(0, np.int64)] for _ in range(cells)]
        self.tallies = np.zeros((cells, 2, 2), np.int64)

    def add(self, cell: int, chrom: str, by_context: Mapping[str, np.ndarray]) -> None:
        runs = [methylated_runs(by_context[context], self.options.nome_span) for context in _NOME_CONTEXTS]
        self.tallies[cell] += [(len(middles), chances) for middles, chances in runs]
        self.open[cell].append(self.rows[chrom][np.unique(runs[0][0] // self.options.nome_bin_size)])

    def matrix(self, cells: pd.DataFrame) -> AnnData:
        columns = [np.sort(np.concatenate(pieces)) for pieces in self.open]
        offsets = np.cumsum([0, *map(len, columns)])
        ones = np.ones(offsets[-1], np.int32)
        is_open = sparse.csr_matrix((ones, np.concatenate(columns), offsets), (len(cells), len(self.bins)))
        cells = cells.assign(nome_runs=self.tallies[:, 0, 0], nome_fdr=false_discovery_rate(self.tallies))
        return AnnData(is_open, cells, self.bins)
