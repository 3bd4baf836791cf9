"""Counts fragments in regions, and measures each barcode's quality, in one pass."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse

from cisweave.core.errors import InputError
from cisweave.core.fragments import Fragments
from cisweave.core.intervals import COLUMNS, GenomeLine, named
from cisweave.core.kernel import bare_kernel
from cisweave.core.names import chromosome_key, require_shared_chromosomes
from cisweave.core.overlap import RegionIndex
from cisweave.matrix.quality import Quality


class Counted(NamedTuple):
    """Every barcode's counts, as pieces of (barcode, region) pairs, and its quality."""

    regions: pd.DataFrame
    pairs: list[np.ndarray]
    quality: Quality

    def matrix(self, cells: pd.DataFrame) -> AnnData:
        """Give the counts of some rows of the table of barcodes, in the order given."""
        row_of = np.full(len(self.quality.barcodes), -1, np.int32)
        row_of[cells.index] = np.arange(len(cells))
        sizes = np.zeros(len(row_of), np.int64)
        for barcode, _ in self.pairs:
            np.add.at(sizes, barcode, 1)
        offsets = np.append(0, sizes[cells.index].cumsum())
        columns, filled = np.empty(offsets[-1], np.int32), offsets.copy()
        for barcode, region in self.pairs:
            _file_by_row(row_of[barcode], region, filled, columns)
        counts = sparse.csr_matrix((np.ones_like(columns), columns, offsets), (len(cells), len(self.regions)))
        counts.sum_duplicates()
        return AnnData(counts, cells.set_axis(cells["barcode"].tolist()), self.regions)


def count_fragments(
    fragments: Iterable[Fragments], regions: pd.DataFrame, start_sites: pd.DataFrame | None = None
) -> Counted:
    """Count a fragment once for each region that holds either of its ends, as cisTopic does."""
    regions, line = named(regions[COLUMNS].drop_duplicates()), GenomeLine()
    index, quality = RegionIndex(regions, line), Quality(start_sites, line)
    pairs, chromosomes, offsets = [], [], np.zeros(0, np.int64)
    for piece in fragments:
        chromosomes = piece.chromosomes
        offsets = np.append(offsets, np.array([line.offset(name) for name in chromosomes[len(offsets) :]], np.int64))
        starts, ends = (offsets[piece.chrom] + side for side in (piece.start, piece.end))
        fragment, region = index.pairs(starts, ends)
        holds_an_end = (index.starts[region] <= starts[fragment]) | (ends[fragment] <= index.ends[region])
        fragment, region = fragment[holds_an_end], region[holds_an_end]
        pairs.append(np.array([piece.barcode[fragment], region], np.int32))
        quality.add(piece, starts, ends, counted=fragment)
    if not pairs:
        raise InputError("has no fragments", "Check that it is the right file")
    nuclear = [name for name in chromosomes if chromosome_key(name) != "M"] or chromosomes
    require_shared_chromosomes("the fragments", nuclear, "the regions", regions["chrom"].unique())
    if start_sites is not None:
        require_shared_chromosomes("the fragments", nuclear, "the start sites", start_sites["chrom"].unique())
    return Counted(regions, pairs, quality)


@bare_kernel
def _file_by_row(rows: np.ndarray, regions: np.ndarray, filled: np.ndarray, columns: np.ndarray) -> None:
    for pair, row in enumerate(rows):
        if row >= 0:
            columns[filled[row]] = regions[pair]
            filled[row] += 1
