"""Counts fragments in regions."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse

from cisweave.core.errors import InputError
from cisweave.core.intervals import COLUMNS, GenomeLine, named
from cisweave.core.kernel import kernel
from cisweave.core.names import require_shared_chromosomes
from cisweave.matrix.options import FragmentOptions


def count_fragments(fragments: Iterable[pd.DataFrame], regions: pd.DataFrame, options: FragmentOptions) -> AnnData:
    """Count a fragment once for each region that holds either of its ends, as cisTopic does.

    Fragments come in tables of chrom, start, end and barcode, with the text columns categorical. Writes the
    counts to `X`, and each cell's `barcode` and total `fragments` to `obs`. Cells are sorted by barcode.
    """
    regions = named(regions[COLUMNS].drop_duplicates())
    index = _RegionIndex(regions)
    barcodes: dict[str, int] = {}
    chromosomes: dict[str, None] = {}
    pairs, totals = [], np.zeros(0, np.int64)
    for table in fragments:
        names = table["barcode"].cat.categories.tolist()
        cell = np.array([barcodes.setdefault(name, len(barcodes)) for name in names])[table["barcode"].cat.codes]
        chromosomes |= dict.fromkeys(table["chrom"].cat.categories)
        fragment, region = index.holding_an_end(table)
        pairs.append(np.array([cell[fragment], region], np.int32))
        totals = np.pad(totals, (0, len(barcodes) - len(totals))) + np.bincount(cell, minlength=len(barcodes))
    require_shared_chromosomes("the fragments", chromosomes, "the regions", regions["chrom"].unique())
    cell, region = np.concatenate(pairs, axis=1)
    counts = sparse.csr_matrix((np.ones(len(cell), np.int32), (cell, region)), (len(barcodes), len(regions)))
    cells = pd.DataFrame({"barcode": list(barcodes), "fragments": totals}, list(barcodes))
    kept = np.flatnonzero(_are_cells(np.bincount(cell, minlength=len(cells)), options.min_fragments))
    kept = kept[cells.index[kept].argsort()]
    return AnnData(counts[kept], cells.iloc[kept].copy(), regions)


def _are_cells(depths: np.ndarray, minimum: int | None) -> np.ndarray:
    """Tell cells from empty droplets, which are many but hold few of the fragments in regions."""
    if minimum is None:
        typical = np.quantile(depths, 0.5, weights=depths, method="inverted_cdf") if depths.any() else 0
        minimum = max(1, -(-int(typical) // 10))
    if depths.max() < minimum:
        problem = f"no barcode has {minimum} fragments in the regions; the most is {depths.max()}"
        raise InputError(problem, "Check that both are of one genome build, or lower min_fragments")
    return depths >= minimum


class _RegionIndex:
    """Regions sorted along the genome."""

    def __init__(self, regions: pd.DataFrame) -> None:
        self.line = GenomeLine()
        starts, ends = self.line.place(regions)
        self.order = np.argsort(starts, kind="stable")
        self.starts, self.ends = starts[self.order], ends[self.order]
        self.reach = np.maximum.accumulate(self.ends)

    def holding_an_end(self, fragments: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        """Give the row numbers of each fragment and region that count for each other."""
        starts, ends = self.line.place(fragments)
        begun = np.searchsorted(self.starts, ends)
        fragment, region = _pairs(starts, ends, begun, self.starts, self.ends, self.reach).T
        return fragment, self.order[region]


@kernel
def _pairs(
    starts: np.ndarray,
    ends: np.ndarray,
    begun: np.ndarray,
    region_starts: np.ndarray,
    region_ends: np.ndarray,
    reach: np.ndarray,
) -> np.ndarray:
    """Walk back from the last region that begins before each fragment's end, while any can still overlap it."""
    pairs = []
    for fragment, start in enumerate(starts):
        region = begun[fragment] - 1
        while region >= 0 and reach[region] > start:
            if region_starts[region] <= start < region_ends[region] or ends[fragment] <= region_ends[region]:
                pairs.append(fragment)
                pairs.append(region)
            region -= 1
    return np.array(pairs).reshape(-1, 2)
