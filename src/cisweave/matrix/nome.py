"""Open chromatin in single cells, from runs of methylated GpC (Luo et al. 2019)."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse

from cisweave.core.cytosines import GCY, HCY
from cisweave.core.intervals import named, rows_by_chromosome, tile
from cisweave.core.kernel import kernel
from cisweave.core.names import chromosome_key
from cisweave.matrix.options import MethylomeOptions


class OpenBins:
    """Takes one cell's sites after another's, and notes the bins that hold a run of methylated GCY."""

    def __init__(self, sizes: Mapping[str, int], options: MethylomeOptions) -> None:
        self._options, self._bins = options, named(tile(sizes, options.nome_bin_size))
        self._rows = rows_by_chromosome(self._bins)
        self._open: list[np.ndarray] = []
        self._tallies: list[np.ndarray] = []
        self._begin_cell()

    def add(self, chrom: str, sites: np.ndarray) -> None:
        """Go on with the current cell's next sites."""
        span = self._options.nome_span
        recent = self._recent.setdefault(chrom, np.array([[-span, -span, 0]] * 2))
        middles = _methylated_runs(sites, span, recent, self._tally)
        self._is_open[self._rows[chromosome_key(chrom)][middles // self._options.nome_bin_size]] = True

    def finish(self) -> None:
        """Store what was added as the next cell's row."""
        self._open.append(np.flatnonzero(self._is_open).astype(np.int32))
        self._tallies.append(self._tally)
        self._begin_cell()

    def matrix(self, cells: pd.DataFrame) -> AnnData:
        """Give the binary matrix, with each cell's `nome_runs` and `nome_fdr`.

        The enzyme leaves HCY alone, so its runs are all false. HCY sites are several times as many as GCY, so the
        two are compared as runs per chance.
        """
        offsets = np.cumsum([0, *map(len, self._open)])
        entries = np.ones(offsets[-1], np.int32), np.concatenate(self._open), offsets
        (gcy_runs, gcy_chances), (hcy_runs, hcy_chances) = np.stack(self._tallies, axis=-1)
        with np.errstate(invalid="ignore", divide="ignore"):
            fdr = np.minimum((hcy_runs / hcy_chances) / (gcy_runs / gcy_chances), 1)
        is_open = sparse.csr_matrix(entries, (len(cells), len(self._bins)))
        return AnnData(is_open, cells.assign(nome_runs=gcy_runs, nome_fdr=fdr), self._bins)

    def _begin_cell(self) -> None:
        self._is_open, self._tally = np.zeros(len(self._bins), bool), np.zeros((2, 2), np.int64)
        self._recent: dict[str, np.ndarray] = {}


@kernel
def _methylated_runs(sites: np.ndarray, span: int, recent: np.ndarray, tally: np.ndarray) -> np.ndarray:
    """Find three consecutive methylated sites of GCY, or of HCY, that span less than `span` bases.

    Gives the middle position of each run of GCY. A site is methylated if at least half its calls are. For each of the
    two, `tally` counts the runs and the triples that lay close enough to be one, and `recent` carries the last two
    positions and the streak of methylated sites from one call to the next.
    """
    # Which kind comes next cannot be foreseen, so the sites are first sorted into kinds without a branch.
    marks, gcy, hcy = np.empty((2, len(sites) + 1), np.int64), 0, 0
    for site in sites:
        is_covered, is_methylated = site["coverage"] > 0, 2 * np.int64(site["methylated"]) >= site["coverage"]
        marks[0, gcy] = marks[1, hcy] = 2 * np.int64(site["position"]) + is_methylated
        gcy, hcy = gcy + (GCY[site["context"]] & is_covered), hcy + (HCY[site["context"]] & is_covered)
    middles, found = np.empty(len(sites) + 1, np.int32), 0
    for kind, count in ((1, hcy), (0, gcy)):
        (first, second, streak), found, chances = recent[kind], 0, 0
        for mark in marks[kind, :count]:
            streak, is_close = (streak + 1) * (mark & 1), (mark >> 1) - first < span
            middles[found] = second
            found, chances = found + (is_close & (streak >= 3)), chances + is_close
            first, second = second, mark >> 1
        recent[kind, 0], recent[kind, 1], recent[kind, 2] = first, second, streak
        tally[kind, 0] += found
        tally[kind, 1] += chances
    return middles[:found]
