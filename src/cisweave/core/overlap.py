"""Finds the regions that intervals overlap."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from cisweave.core.errors import InputError, examples
from cisweave.core.intervals import GenomeLine, named
from cisweave.core.kernel import kernel
from cisweave.core.region_set import RegionSet

SAME_REGION = 0.4  # two regions stand for each other if they share over this much of either, as in cisTopic


class RegionIndex:
    """Regions sorted along a line of the genome. `starts` and `ends` are their places on it, in the table's order."""

    def __init__(self, regions: pd.DataFrame, line: GenomeLine | None = None) -> None:
        self.line = line or GenomeLine()
        self.starts, self.ends = self.line.place(regions)
        self._order = np.argsort(self.starts, kind="stable")
        ends = self.ends[self._order]
        self._sorted = self.starts[self._order], ends, np.maximum.accumulate(ends)

    def pairs(self, starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Give the row numbers of each interval of the line and each region that share a base."""
        interval, region = _pairs(starts, ends, *self._sorted).T
        return interval, self._order[region]

    def matches(self, others: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        """Give the row numbers of each other region and each of these that stand for each other."""
        starts, ends = self.line.place(others)
        other, own = self.pairs(starts, ends)
        shared = np.minimum(ends[other], self.ends[own]) - np.maximum(starts[other], self.starts[own])
        is_match = shared > SAME_REGION * np.minimum((ends - starts)[other], (self.ends - self.starts)[own])
        return other[is_match], own[is_match]


def members_of(regions: pd.DataFrame, sets: Sequence[RegionSet]) -> dict[str, np.ndarray]:
    """Give the row numbers of the regions that stand for each set's. Some set that has any must have a match."""
    index, given = RegionIndex(regions), [each.regions for each in sets if len(each.regions)]
    rows = {each.name: np.unique(index.matches(each.regions)[1]) for each in sets}
    if given and not any(map(len, rows.values())):
        theirs, ours = (examples(named(each.head(4)).index) for each in (given[0], regions))
        problem = f"no region of the sets ({theirs}) overlaps one of the study's ({ours})"
        raise InputError(problem, "Use sets of this genome build, or lift them with `cisweave topics lift`")
    return rows


@kernel
def _pairs(
    starts: np.ndarray, ends: np.ndarray, region_starts: np.ndarray, region_ends: np.ndarray, reach: np.ndarray
) -> np.ndarray:
    """Walk on from the first region that reaches past each interval's start. Sorted intervals mostly share it."""
    pairs, first = [], 0
    for interval, start in enumerate(starts):
        if (first < len(reach) and reach[first] <= start) or (first > 0 and reach[first - 1] > start):
            first = int(np.searchsorted(reach, start, side="right"))
        region = first
        while region < len(reach) and region_starts[region] < ends[interval]:
            if region_ends[region] > start:
                pairs.append(interval)
                pairs.append(region)
            region += 1
    return np.array(pairs).reshape(-1, 2)
