"""Variably methylated regions, as in MethSCAn (Kremer et al. 2024).

A cell's residual in a region is the sum of its CpGs' departures from the smoothed mean of all cells, over their number
plus one.
"""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse

from cisweave.core.cytosines import CG, Methylome, concatenate, select
from cisweave.core.intervals import COLUMNS, named, region_table, rows_by_chromosome
from cisweave.core.kernel import bare_kernel, kernel
from cisweave.core.names import chromosome_key, on_chromosomes
from cisweave.matrix.options import VmrOptions

_STEP = 100  # bases between windows

#: Each chromosome's windows x (cells, sum of residuals, sum of their squares).
Moments = dict[str, np.ndarray]

# Residuals are summed as integers, so that how the cells were batched leaves no trace in the rounding.
_UNITS = 2**20


class SmoothedMean:
    """The level of each pooled CpG, averaged with its neighbours' by a tricube kernel."""

    def __init__(self, pooled: Methylome, options: VmrOptions) -> None:
        self._levels = {
            chromosome_key(chrom): (sites["position"].copy(), _smooth(sites, options.vmr_bandwidth // 2))
            for chrom, sites in pooled
        }

    def departures(self, chrom: str, sites: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Give the positions of a cell's CpGs, and how far the level of each is above the mean."""
        own = select(sites, CG)
        positions, levels = self._levels.get(chromosome_key(chrom), np.empty((2, 0)))
        if not len(own := own[own["coverage"] > 0] if len(positions) else own[:0]):
            return np.empty(0, np.int32), np.empty(0)
        mean = levels.take(np.searchsorted(positions, own["position"]), mode="clip")
        return own["position"].copy(), own["methylated"] / own["coverage"] - mean


def scan(cells: Iterable[Methylome], mean: SmoothedMean, sizes: Mapping[str, int], options: VmrOptions) -> Moments:
    """Sum some cells' residuals in sliding windows. Their chromosomes must come whole."""
    # A window that a chromosome's end cut short would vary more for having fewer sites.
    windows = {chrom: max(size - options.vmr_width, 0) // _STEP + 1 for chrom, size in sizes.items()}
    moments = {chrom: np.zeros((count, 3), np.int64) for chrom, count in windows.items()}
    for methylome in cells:
        for chrom, sites in on_chromosomes(methylome, sizes, "a cell"):
            starts = np.arange(len(moments[chrom]), dtype=np.int64) * _STEP
            _add_residuals(*mean.departures(chrom, sites), starts, starts + options.vmr_width, moments[chrom])
    return moments


def variable_regions(moments: Moments, sizes: Mapping[str, int], options: VmrOptions) -> pd.DataFrame:
    """Merge the windows whose residuals vary most, of those that enough cells cover."""
    tested = {chrom: np.flatnonzero(each[:, 0] >= options.vmr_min_cells) for chrom, each in moments.items()}
    sums = {chrom: moments[chrom][rows].T / [[1], [_UNITS], [_UNITS]] for chrom, rows in tested.items()}
    variances = {chrom: squares / cells - (total / cells) ** 2 for chrom, (cells, total, squares) in sums.items()}
    every, found = np.concatenate(list(variances.values())), [region_table()]
    least = np.quantile(every, 1 - options.vmr_share) if len(every) else 0
    for chrom in sizes:
        if len(starts := tested[chrom][variances[chrom] >= least] * _STEP):
            is_first = np.diff(starts, prepend=-(2**40)) > options.vmr_width
            ends = np.minimum(starts[np.roll(is_first, -1)] + options.vmr_width, sizes[chrom])
            found.append(region_table(chrom, starts[is_first], ends))
    return pd.concat(found, ignore_index=True)


class Residuals:
    """Takes one cell's sites after another's, and notes its residual in each region that it covers."""

    def __init__(self, regions: pd.DataFrame, mean: SmoothedMean) -> None:
        self._regions = named(regions[COLUMNS].drop_duplicates().sort_values(COLUMNS))
        self._rows, self._mean = rows_by_chromosome(self._regions), mean
        self._pieces: dict[str, list[np.ndarray]] = {}
        self._cells: list[sparse.csr_matrix] = []

    def add(self, chrom: str, sites: np.ndarray) -> None:
        """Go on with the current cell's next sites."""
        self._pieces.setdefault(chromosome_key(chrom), []).append(select(sites, CG))

    def finish(self) -> None:
        """Store what was added as the next cell's row."""
        values = np.zeros(len(self._regions), np.float32)
        for key in self._pieces.keys() & self._rows.keys():
            starts, ends = (self._regions[side].to_numpy()[self._rows[key]] for side in ("start", "end"))
            sums = np.zeros((len(starts), 3), np.int64)
            _add_residuals(*self._mean.departures(key, concatenate(self._pieces[key])), starts, ends, sums)
            values[self._rows[key]] = sums[:, 1] / _UNITS
        self._cells.append(sparse.csr_matrix(values[None]))
        self._pieces = {}

    def matrix(self, cells: pd.DataFrame) -> AnnData:
        """Give the residuals, which are 0 where nothing is covered."""
        return AnnData(sparse.vstack(self._cells, "csr"), cells, self._regions)


@kernel
def _smooth(sites: np.ndarray, reach: int) -> np.ndarray:
    """Weigh each site by the logarithm of its coverage too."""
    positions, weights = sites["position"], np.log1p(sites["coverage"].astype(np.float64))
    levels = sites["methylated"] / np.maximum(sites["coverage"], 1)
    smoothed, first = np.empty(len(sites), np.float32), 0
    for own, position in enumerate(positions):
        while position - positions[first] >= reach:
            first += 1
        total = weight = 0.0
        for other in range(first, len(sites)):
            distance = abs(positions[other] - position) / reach
            if distance >= 1:
                break
            share = (1 - distance**3) ** 3 * weights[other]
            total, weight = total + share * levels[other], weight + share
        smoothed[own] = total / max(weight, 1e-12)
    return smoothed


@bare_kernel
def _add_residuals(
    positions: np.ndarray, departures: np.ndarray, starts: np.ndarray, ends: np.ndarray, moments: np.ndarray
) -> None:
    """Add one cell to the moments of regions whose starts ascend."""
    first = 0
    for region, start in enumerate(starts):
        while first < len(positions) and positions[first] < start:
            first += 1
        stop, total = first, 0.0
        while stop < len(positions) and positions[stop] < ends[region]:
            stop, total = stop + 1, total + departures[stop]
        if stop > first:
            residual = total / (stop - first + 1)
            moments[region, 0] += 1
            moments[region, 1] += round(_UNITS * residual)
            moments[region, 2] += round(_UNITS * residual**2)
