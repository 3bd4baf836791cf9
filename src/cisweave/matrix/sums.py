"""Sums methylation calls in regions that may overlap, visiting each site once.

The regions' ends cut the genome into segments, and the contexts' overlaps cut the sites into kinds. A site is added
to its own segment and kind, and each region and context is then a sum of those.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy import uint64

from cisweave.core.errors import InputError
from cisweave.core.intervals import GenomeLine
from cisweave.core.kernel import bare_kernel


class RegionSums:
    """Takes one cell's sites after another's. `layers` holds `mc_<context>` and `cov_<context>`, as cells x regions.

    `totals` holds the same for each cell as a whole, and for the contexts that are counted in no region.
    """

    def __init__(
        self, regions: pd.DataFrame, cells: int, contexts: Mapping[str, np.ndarray], overall: Mapping[str, np.ndarray]
    ) -> None:
        layered, contexts = contexts, {**contexts, **overall}
        self._line = GenomeLine()
        edges, self._bounds = np.unique(self._line.place(regions), return_inverse=True)
        self._edges = np.append(edges, np.iinfo(np.int64).max)
        membership, kinds = np.unique(list(contexts.values()), axis=1, return_inverse=True)
        self._kind_of, self._kinds_in = kinds.ravel().astype(np.uint8), dict(zip(contexts, membership, strict=True))
        self._segments = np.zeros((len(self._edges), membership.shape[1], 2), np.int64)
        self.totals = {f"{count}_{name}": np.zeros(cells, np.int64) for name in contexts for count in ("mc", "cov")}
        shape = cells, len(regions)
        self.layers = {f"{count}_{name}": np.zeros(shape, np.uint32) for name in layered for count in ("mc", "cov")}

    def add(self, chrom: str, sites: np.ndarray) -> None:
        """Count some of the current cell's sites."""
        offset = self._line.offset(chrom)
        segment = np.searchsorted(self._edges, offset + int(sites["position"][0]), "right")
        _add(sites, offset, self._edges[segment:], self._kind_of, self._segments[segment:])

    def finish(self, cell: int) -> None:
        """Store what was added as one cell's row."""
        before_edge, (first, last) = self._segments.cumsum(0), self._bounds
        by_kind = before_edge[last] - before_edge[first]
        for context, kinds in self._kinds_in.items():
            self.totals[f"mc_{context}"][cell], self.totals[f"cov_{context}"][cell] = before_edge[-1, kinds].sum(0)
            if f"mc_{context}" not in self.layers:
                continue
            sums = by_kind[:, kinds].sum(1).T
            if sums.max() >= 2**32:
                raise InputError(f"a region has {sums.max()} calls, over the limit of 2^32", "Use smaller bins")
            self.layers[f"mc_{context}"][cell], self.layers[f"cov_{context}"][cell] = sums
        self._segments[:] = 0


@bare_kernel
def _add(sites: np.ndarray, offset: int, ends: np.ndarray, kind_of: np.ndarray, segments: np.ndarray) -> None:
    segment = uint64(0)
    for site in sites:
        while offset + site["position"] >= ends[segment]:
            segment += uint64(1)
        segments[segment, kind_of[site["context"]], 0] += site["methylated"]
        segments[segment, kind_of[site["context"]], 1] += site["coverage"]
