"""Each modality's values for PCA, which are worked out afresh for any set of cells."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from anndata import AnnData

from cisweave.cells.features import Moments, posterior_rates, priors, variable_features
from cisweave.cells.jaccard import jaccard_residuals
from cisweave.cells.options import FeatureOptions
from cisweave.core.counts import Counts, blocks, column_sums, read_blocks
from cisweave.core.intervals import touch
from cisweave.core.names import is_autosome
from cisweave.core.stats import log1p

_FEWEST_CELLS = 10  # a gene must be expressed in more
_MOST_VMRS, _MOST_VALUES = 30_000, 3 * 10**8
_MOST_DEVIATIONS = 10


class Modality(NamedTuple):
    """The row of each cell that has it, under its id, and what makes the values of some rows, given their batches.

    Those are an AnnData, whose `obs["gain"]` is how strongly each cell's depth lets its differences show.
    """

    rows: pd.Series
    weight: float
    values: Callable[[np.ndarray, np.ndarray], AnnData]


def find_modalities(
    counts: Mapping[str, Counts], cells: pd.DataFrame, blacklist: pd.DataFrame | None, options: FeatureOptions
) -> dict[str, Modality]:
    """List what some cells have of mCG, mCH, VMR, RNA and NOMe."""

    def allowed(regions: pd.DataFrame) -> np.ndarray:
        is_wanted = regions["chrom"].map(is_autosome).to_numpy(bool) | (not options.autosomes_only)
        return is_wanted & ~touch(regions, blacklist)

    bins, found = counts["bins"], {}
    rows = rows_of(bins, cells.index)
    usable = _usable_bins(bins, rows.to_numpy(), allowed(bins.var), options)
    for context, weight in {"CG": options.mcg_weight, "CH": options.mch_weight}.items():
        values = partial(_methylation, bins, context, usable, options.features)
        found[f"m{context}"] = Modality(rows[cells[f"m{context.lower()}"].notna()], weight, values)
    if (vmrs := counts.get("vmrs")) is not None:
        found["VMR"] = Modality(rows_of(vmrs, cells.index), options.vmr_weight, partial(_vmrs, vmrs, allowed(vmrs.var)))
    if (rna := counts.get("rna")) is not None:
        values = partial(_expression, rna, options.features)
        found["RNA"] = Modality(expressing(rna, cells.index, options.min_genes), options.rna_weight, values)
    if (topics := counts.get("topics")) is not None:
        found["NOMe"] = Modality(rows_of(topics, cells.index), options.nome_weight, partial(_as_they_are, topics))
    elif (nome := counts.get("nome")) is not None:
        values = partial(_accessibility, nome, allowed(nome.var))
        found["NOMe"] = Modality(rows_of(nome, cells.index), options.nome_weight, values)
    return {name: each for name, each in found.items() if each.weight and len(each.rows)}


def rows_of(counts: Counts, cells: pd.Index) -> pd.Series:
    """Give the row of each of some cells that a modality has."""
    rows = pd.Series(counts.obs.index.get_indexer(cells), cells)
    return rows[rows >= 0]


def expressing(rna: Counts, cells: pd.Index, least: int | None) -> pd.Series:
    """Give the rows of the cells that express enough genes."""
    rows = rows_of(rna, cells)
    genes = rna.obs["genes"].iloc[rows.to_numpy()]
    return rows[(genes >= (least or np.clip(genes.median() / 10, 1, 200))).to_numpy()]


def log_expression(rna: Counts, rows: np.ndarray) -> Iterator[np.ndarray]:
    """Give ln(1 + counts), as if each cell had the median cell's reads, a block at a time."""
    typical = np.float32(rna.obs["rna_reads"].median())
    for block in read_blocks(rna.X, rows, len(rna.var)):
        values = block.toarray().astype(np.float32)
        yield log1p(values * (typical / np.maximum(values.sum(1, keepdims=True), 1)))


def _usable_bins(bins: Counts, rows: np.ndarray, is_allowed: np.ndarray, options: FeatureOptions) -> np.ndarray:
    layers = [bins.layers[name] for name in ("cov_CG", "cov_CH") if name in bins.layers]
    calls = column_sums(block for layer in layers for block in read_blocks(layer, rows, len(bins.var))) / len(rows)
    if not (is_allowed := is_allowed & (calls > 0)).any():
        return np.flatnonzero(is_allowed)
    typical, least = np.median(calls[is_allowed]), options.min_bin_coverage
    is_deep = calls >= (typical / 4 if least is None else least)
    return np.flatnonzero(is_allowed & is_deep & (calls <= (options.max_bin_coverage or 3 * typical)))


def _methylation(
    bins: Counts, context: str, usable: np.ndarray, count: int, rows: np.ndarray, batches: np.ndarray
) -> AnnData:
    """Give the variable bins' posterior rates, less what each cell would have if it were the mean cell.

    That is not one value for all, since a shallow cell's rates shrink to 1, which would pass for a kind of cell.
    """

    def calls(block: np.ndarray, columns: np.ndarray) -> list[np.ndarray]:
        return [bins.layers[f"{kind}_{context}"][rows[block]].take(columns, axis=1) for kind in ("mc", "cov")]

    moments, prior, depth = Moments(batches, len(usable)), np.empty((len(rows), 2), np.float32), np.zeros(len(usable))
    for block in blocks(len(rows), len(bins.var)):
        methylated, coverage = calls(block, usable)
        prior[block] = priors(methylated, coverage)
        moments.add(block, posterior_rates(methylated, coverage, prior[block]) - 1)
        depth += coverage.sum(0)
    variable = usable[variable_features(1 + moments.mean, moments.variance, depth, count)]
    values, trust = np.empty((2, len(rows), len(variable)), np.float32)
    for block in blocks(len(rows), len(bins.var)):
        methylated, coverage = calls(block, variable)
        values[block] = posterior_rates(methylated, coverage, prior[block]) - 1
        trust[block] = coverage / (coverage + prior[block, 1:])
    return _residuals(values.copy(), trust, bins.var.iloc[variable])


def _vmrs(vmrs: Counts, is_allowed: np.ndarray, rows: np.ndarray, _: np.ndarray) -> AnnData:
    squares = column_sums(block.power(2) for block in read_blocks(vmrs.X, rows, len(vmrs.var)))
    ranked = pd.Series(squares)[is_allowed].nlargest(min(_MOST_VMRS, _MOST_VALUES // len(rows)))
    columns = np.sort(ranked.index)
    values = np.vstack([block[:, columns].toarray() for block in read_blocks(vmrs.X, rows, len(vmrs.var))])
    return _residuals(values, (values != 0).astype(np.float32), vmrs.var.iloc[columns])


def _expression(rna: Counts, count: int, rows: np.ndarray, batches: np.ndarray) -> AnnData:
    moments, cells = Moments(batches, len(rna.var)), np.zeros(len(rna.var))
    for block, values in zip(blocks(len(rows), len(rna.var)), log_expression(rna, rows), strict=True):
        moments.add(block, values)
        cells += np.count_nonzero(values, axis=0)
    usable = np.flatnonzero(cells > _FEWEST_CELLS)
    variable = usable[variable_features(moments.mean[usable], moments.variance[usable], cells[usable], count)]
    return _scaled(np.vstack([values[:, variable] for values in log_expression(rna, rows)]), rna.var.iloc[variable])


def _accessibility(nome: Counts, is_allowed: np.ndarray, rows: np.ndarray, _: np.ndarray) -> AnnData:
    residuals, landmarks = jaccard_residuals(nome.X, rows, is_allowed)
    return _scaled(residuals, pd.DataFrame(index=nome.obs.index[landmarks]))


def _as_they_are(topics: Counts, rows: np.ndarray, _: np.ndarray) -> AnnData:
    values = np.vstack(list(read_blocks(topics.X, rows, len(topics.var)))).astype(np.float32)
    return _values(values, topics.var, 1)


def _residuals(values: np.ndarray, trust: np.ndarray, features: pd.DataFrame) -> AnnData:
    """Centre values that were shrunk to 0 by some factors."""
    gain = trust.sum(1)
    trust *= values.sum(0) / np.maximum(trust.sum(0), 1e-12)
    values -= trust
    return _scaled(values, features, gain)


def _scaled(values: np.ndarray, features: pd.DataFrame, gain: np.ndarray | float = 1) -> AnnData:
    values -= values.mean(0)
    values /= np.sqrt(np.einsum("ij,ij->j", values, values) / len(values)) + 1e-9
    return _values(values.clip(-_MOST_DEVIATIONS, _MOST_DEVIATIONS, out=values), features, gain)


def _values(values: np.ndarray, features: pd.DataFrame, gain: np.ndarray | float) -> AnnData:
    return AnnData(values, pd.DataFrame({"gain": gain}, np.arange(len(values)).astype(str)), features)
