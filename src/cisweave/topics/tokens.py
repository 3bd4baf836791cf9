"""Lays the ones of a binary matrix out as tokens, in the order that the sampler is fastest on."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from cisweave.core.kernel import kernel

BATCH = 32  # tokens drawn at once, at most
TILE = 4096  # cells visited together, so that their counts stay in the cache


class Tokens(NamedTuple):
    """Each open (cell, region) pair, in batches within which no cell and no region repeats.

    Regions are numbered by falling frequency, so that a sweep walks their counts in order; `columns` gives
    each one's column in the matrix.
    """

    cell: np.ndarray
    region: np.ndarray
    batch_sizes: np.ndarray
    columns: np.ndarray


def arrange(is_open: sparse.csr_array) -> Tokens:
    """Make tokens of a cells x regions matrix that stores nothing but its open pairs, each once."""
    n_cells, n_regions = is_open.shape
    columns = np.argsort(-np.bincount(is_open.indices, minlength=n_regions), kind="stable")
    cell, region = np.empty((2, is_open.nnz), np.uint32)
    for first in range(0, n_cells, TILE):
        tile = is_open[first : first + TILE].tocsc()[:, columns]
        span = slice(is_open.indptr[first], is_open.indptr[first] + tile.nnz)
        _deal(tile.indptr.astype(np.int64), tile.indices.astype(np.int64) + first, cell[span], region[span])
    return Tokens(cell, region, _batch_sizes(cell, region, n_cells, n_regions), columns)


@kernel
def _deal(offsets: np.ndarray, cells: np.ndarray, cell: np.ndarray, region: np.ndarray) -> None:
    """Take a hand of regions at a time, and deal their tokens out in turn."""
    n_regions, dealt = len(offsets) - 1, 0
    sizes = offsets[1:] - offsets[:-1]
    for first in range(0, n_regions, BATCH):
        stop = min(first + BATCH, n_regions)
        for turn in range(sizes[first:stop].max()):
            for each in range(first, stop):
                if turn < sizes[each]:
                    # Each region starts at another point of its cells, so that few meet in one cell.
                    lead = (each - first) * sizes[each] // BATCH
                    cell[dealt] = cells[offsets[each] + (turn + lead) % sizes[each]]
                    region[dealt] = each
                    dealt += 1


@kernel
def _batch_sizes(cell: np.ndarray, region: np.ndarray, n_cells: int, n_regions: int) -> np.ndarray:
    """Cut a batch when it is full, or when a cell or a region would repeat."""
    cell_seen, region_seen = np.full(n_cells, -1), np.full(n_regions, -1)
    sizes = np.zeros(len(cell) + 1, np.uint8)
    batch = 0
    for token in range(len(cell)):
        if sizes[batch] == BATCH or cell_seen[cell[token]] == batch or region_seen[region[token]] == batch:
            batch += 1
        cell_seen[cell[token]] = region_seen[region[token]] = batch
        sizes[batch] += 1
    return sizes[: batch + 1].copy()
