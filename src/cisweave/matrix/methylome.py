"""Counts each cell's methylation calls in bins and genes, and finds its open chromatin, in one pass."""

from collections.abc import Collection, Mapping

import numpy as np
import pandas as pd
from anndata import AnnData
from anndata.utils import make_index_unique
from scipy import sparse

from cisweave.core import cytosines
from cisweave.core.cytosines import Methylome
from cisweave.core.errors import InputError
from cisweave.core.intervals import COLUMNS, named, tile
from cisweave.core.names import on_chromosomes
from cisweave.matrix.levels import cell_levels
from cisweave.matrix.nome import OpenBins
from cisweave.matrix.options import MethylomeOptions
from cisweave.matrix.sums import RegionSums
from cisweave.matrix.vmrs import Residuals

_CONTEXTS = {"CG": cytosines.CG, "CH": cytosines.CH}
_NOME_CONTEXTS = {"GCY": cytosines.GCY, "HCY": cytosines.HCY}


def count_methylomes(
    cells: Mapping[str, Methylome],
    sizes: Mapping[str, int],
    genes: pd.DataFrame | None,
    options: MethylomeOptions,
    topic_regions: pd.DataFrame | None = None,
    *,
    untreated: Collection[str] = (),
    residuals: Residuals | None = None,
) -> dict[str, AnnData]:
    """Give the matrices `bins`, `genes` (if there are any), `nome` (for NOMe data), `vmrs` and `beta` (for topics).

    `bins` and `genes` hold the layers `mc_<context>` and `cov_<context>`, for CG and CH and, with NOMe, GCY and
    HCY; `bins` has each cell's levels in `obs`. `nome` is binary, with each cell's `nome_fdr`, and lacks the
    `untreated` cells. `beta` holds the levels in the topic regions or else the bins, with 0 where nothing is covered.
    Chromosomes that `sizes` lacks are skipped. A chromosome may come in several pieces, in order.
    """
    tables = {"bins": named(tile(sizes, options.bin_size))}
    if genes is not None:
        tables["genes"] = genes.set_axis(make_index_unique(pd.Index(genes["gene_id"].to_numpy())))
    if options.topic_context:
        tables["beta"] = tables["bins"] if topic_regions is None else named(topic_regions[COLUMNS].drop_duplicates())
    regions = pd.concat([table[COLUMNS] for table in tables.values()], ignore_index=True)
    contexts = _CONTEXTS | _NOME_CONTEXTS if options.nome else _CONTEXTS
    sums = RegionSums(regions, len(cells), contexts, {"CCC": cytosines.CCC})
    treated = dict.fromkeys(cell for cell in cells if options.nome and cell not in untreated)
    open_bins = OpenBins(sizes, options) if treated else None
    for row, (cell, methylome) in enumerate(cells.items()):
        takers = [each for each in (cell in treated and open_bins, residuals) if each]
        for chrom, sites in on_chromosomes(methylome, sizes, f"the cell {cell!r}"):
            if cell in treated:
                _require_upstream_base(sites, cell)
            for each in (sums, *takers):
                each.add(chrom, sites)
        sums.finish(row)
        for each in takers:
            each.finish()

    obs, matrices, stop = pd.DataFrame(index=list(cells)), {}, 0
    for name, table in tables.items():
        start, stop = stop, stop + len(table)
        layers = {layer: _narrow(counts[:, start:stop]) for layer, counts in sums.layers.items()}
        matrices[name] = AnnData(obs=obs.copy(), var=table, layers=layers)
    matrices["bins"].obs = obs.assign(**cell_levels(sums.totals))
    if options.topic_context:
        matrices["beta"] = _beta_values(matrices["beta"], options.topic_context)
    if residuals:
        matrices["vmrs"] = residuals.matrix(obs)
    return matrices | {"nome": open_bins.matrix(obs.loc[list(treated)])} if open_bins else matrices


def _narrow(counts: np.ndarray) -> np.ndarray:
    """Halve the bytes of counts that allow it: a hundred thousand cells have 10^10."""
    return counts.astype(np.uint16 if counts.max(initial=0) < 2**16 else np.uint32)


def _beta_values(calls: AnnData, context: str) -> AnnData:
    levels = calls.layers[f"mc_{context}"] / np.maximum(calls.layers[f"cov_{context}"], 1)
    return AnnData(sparse.csr_matrix(levels, dtype=np.float32), calls.obs, calls.var, uns={"values": "beta"})


def _require_upstream_base(sites: np.ndarray, cell: str) -> None:
    if not cytosines.HAS_UPSTREAM[sites["context"][0]]:
        problem = f"the cell {cell!r} has contexts such as {cytosines.CONTEXTS[sites['context'][0]]!r}"
        raise InputError(f"{problem}, with no upstream base", "NOMe needs four-letter contexts, such as 'GCTA'")
