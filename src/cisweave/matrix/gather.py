"""Stacks the counts of batches and studies, without reading them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from cisweave.core.counts import Counts, Rows, read_blocks
from cisweave.core.errors import InputError, examples
from cisweave.core.labels import labels_in
from cisweave.matrix.join import described, require_distinct, require_same_features
from cisweave.matrix.levels import cell_levels

_VERSION = r"\.\d+(_\d+)?$"


@dataclass
class _Stack:
    """Rows that each come from some row of some part. A part that lacks the layer gives zeros."""

    parts: list[Rows | None]
    places: np.ndarray
    empty: Any

    def __getitem__(self, rows: np.ndarray) -> Any:
        (part, row), pieces = self.places[rows].T, [self.empty]
        for number in np.unique(part):
            own, matrix = row[part == number], self.parts[number]
            pieces.append(
                np.zeros((len(own), self.empty.shape[1]), self.empty.dtype) if matrix is None else matrix[own]
            )
        stacked = sparse.vstack(pieces, "csr") if sparse.issparse(self.empty) else np.vstack(pieces)
        return stacked[np.argsort(np.argsort(part, kind="stable"))]


def gather_counts(
    parts: Iterable[Mapping[str, Counts]], rna: Iterable[Counts] = (), sheet: pd.DataFrame | None = None
) -> dict[str, Counts]:
    """Stack each modality, sorted by cell so that batching leaves no trace. RNA takes the place of the parts' own.

    A sheet chooses the cells, and its columns are added to those of the bins. Its column `rna_cell` gives their names
    in the RNA.
    """
    by_modality: dict[str, list[Counts]] = defaultdict(list)
    for part in parts:
        for name, counts in part.items():
            _append(by_modality[name], _measured(counts) if name == "bins" else counts)
    cells = pd.Index([cell for each in by_modality["bins"] for cell in each.obs.index]).sort_values()
    require_distinct(cells)
    if sheet is not None:
        for line, cell in sheet["cell"][~sheet["cell"].isin(cells)].items():
            problem = f"the cell {cell!r} is not among the counted ones ({examples(cells)})"
            raise InputError(problem, "Name it as the counts do, or remove its row", line=line)
        cells = cells[cells.isin(sheet["cell"])]
    names = dict.fromkeys(by_modality, cells.to_series())
    if rna := list(rna):
        by_modality["rna"], names["rna"] = [], _rna_names(cells, sheet, rna)
        for counts in rna:
            _append(by_modality["rna"], counts)
    gathered = {name: _stacked(each, names[name]) for name, each in by_modality.items()}
    if sheet is not None:
        gathered["bins"].obs = described(gathered["bins"].obs, sheet)
    return {name: counts for name, counts in sorted(gathered.items()) if len(counts.obs)}


def name_genes(counts: Mapping[str, Counts], annotation: pd.DataFrame) -> None:
    """Give the genes that are known only by their id the annotation's name. An id's version does not matter."""
    known = dict(zip(annotation["gene_id"].str.replace(_VERSION, "", regex=True), annotation["gene_name"], strict=True))
    for genes in (counts[name].var for name in counts.keys() & {"genes", "rna"}):
        ids, names = genes["gene_id"].astype(str), genes["gene_name"].astype(str)
        genes["gene_name"] = names.where(
            names != ids, ids.str.replace(_VERSION, "", regex=True).map(known).fillna(names)
        )


def _append(parts: list[Counts], counts: Counts) -> None:
    """Share one table of features among the parts, of which there may be thousands."""
    require_same_features(counts.var, var := parts[0].var if parts else counts.var)
    parts.append(replace(counts, var=var))


def _measured(bins: Counts) -> Counts:
    """Work out the cells' levels for counts that came without them."""
    if "cg_calls" in bins.obs:
        return bins
    totals = {
        name: np.concatenate([block.sum(1) for block in read_blocks(layer, np.arange(len(bins.obs)), len(bins.var))])
        for name, layer in bins.layers.items()
    }
    layers = {name: layer for name, layer in bins.layers.items() if not name.endswith("_CCC")}
    return Counts(bins.obs.assign(**cell_levels(totals)), bins.var, layers)


def _rna_names(cells: pd.Index, sheet: pd.DataFrame | None, rna: list[Counts]) -> pd.Series:
    has_names = sheet is not None and "rna_cell" in sheet
    names = sheet.set_index("cell")["rna_cell"][cells] if has_names else cells.to_series()  # type: ignore[union-attr]
    require_distinct(theirs := pd.Index([cell for counts in rna for cell in counts.obs.index]))
    if not names.isin(theirs).any():
        problem = f"no cell of the RNA ({examples(theirs)}) is a methylome's ({examples(names)})"
        raise InputError(problem, "Give each cell's name in the RNA in the sheet's column rna_cell")
    return names


def _stacked(parts: list[Counts], names: pd.Series) -> Counts:
    obs = pd.concat([part.obs for part in parts])
    found = obs.index.get_indexer(names)
    places = np.array([(number, row) for number, part in enumerate(parts) for row in range(len(part.obs))])

    def stack(matrices: list[Rows | None]) -> _Stack:
        heads = [matrix[np.zeros(1, int)][:0].copy() for matrix in matrices if matrix is not None]
        return _Stack(
            matrices, places[found[found >= 0]], heads[0].astype(np.result_type(*{each.dtype for each in heads}))
        )

    layers = {
        name: stack([part.layers.get(name) for part in parts])
        for name in sorted({n for each in parts for n in each.layers})
    }
    values = None if parts[0].X is None else stack([part.X for part in parts])
    obs = obs.iloc[found[found >= 0]].set_axis(names.index[found >= 0]).rename_axis(None)
    texts = obs.select_dtypes(["object", "category", "string"])
    return Counts(obs.assign(**{name: labels_in(obs, name) for name in texts}), parts[0].var, layers, values)
