"""Lays a matrix out as tokens, in the order that the sampler is fastest on."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from cisweave.core.kernel import kernel

BATCH = 32  # tokens drawn at once, at most
TILE = 4096  # cells visited together, so that their counts stay in the cache


class Tokens(NamedTuple):
    """Each (cell, region) token, in batches within which no cell and no region repeats.

    Cells are numbered within their tile, whose first token `tiles` gives. Regions are numbered by falling frequency,
    so that a sweep walks their counts in order; `columns` gives each one's column in the matrix.
    """

    cell: np.ndarray
    region: np.ndarray
    batch_sizes: np.ndarray
    tiles: np.ndarray
    columns: np.ndarray

    def open_cells(self, regions: np.ndarray) -> sparse.csc_array:
        """Give a cells x regions matrix that has a 1 where one of these regions has a token."""
        is_wanted = np.isin(np.arange(len(self.columns)), regions)
        tokens = np.flatnonzero(is_wanted[self.region])
        cells = (np.searchsorted(self.tiles, tokens, "right") - 1) * TILE + self.cell[tokens]
        shape = (len(self.tiles) - 1) * TILE, len(self.columns)
        return sparse.csc_array((np.ones(len(tokens), bool), (cells, self.region[tokens])), shape).astype(np.int32)


def arrange(weights: sparse.csr_array) -> Tokens:
    """Make as many tokens of each cell and region as a matrix says."""
    n_cells, n_regions = weights.shape
    frequencies = np.zeros(n_regions, np.int64)
    np.add.at(frequencies, weights.indices, 1)
    columns = np.argsort(-frequencies, kind="stable")
    total = weights.data.sum(dtype=np.int64)
    cell, region, tiles, batch_sizes = np.empty(total, np.uint16), np.empty(total, np.uint32), [0], []
    for first in range(0, n_cells, TILE):
        tile = weights[first : first + TILE].tocsc()[:, columns]
        offsets = np.append(0, np.cumsum(tile.data, dtype=np.int64))[tile.indptr]
        tiles.append(tiles[-1] + offsets[-1])
        span = slice(*tiles[-2:])
        _deal(offsets, np.repeat(tile.indices.astype(np.uint16), tile.data), cell[span], region[span])
        batch_sizes.append(_batch_sizes(cell[span], region[span], n_regions))
    return Tokens(cell, region, np.concatenate(batch_sizes), np.array(tiles, np.uint64), columns)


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
def _batch_sizes(cell: np.ndarray, region: np.ndarray, n_regions: int) -> np.ndarray:
    """Cut a batch when it is full, or when a cell or a region would repeat."""
    cell_seen, region_seen = np.full(TILE, -1), np.full(n_regions, -1)
    sizes = np.zeros(len(cell) + 1, np.uint8)
    batch = 0
    for token in range(len(cell)):
        if sizes[batch] == BATCH or cell_seen[cell[token]] == batch or region_seen[region[token]] == batch:
            batch += 1
        cell_seen[cell[token]] = region_seen[region[token]] = batch
        sizes[batch] += 1
    return sizes[: batch + (len(cell) > 0)].copy()
