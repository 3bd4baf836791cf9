"""Genome intervals.

Coordinates are 0-based and half-open everywhere inside cisweave. A table of regions has the columns chrom,
start and end, may be in any order, and may hold overlaps.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from cisweave.core.errors import InputError
from cisweave.core.names import chromosome_key

COLUMNS = ["chrom", "start", "end"]
_NAME = r"^(.+)[:_-](\d+)[_-](\d+)$"


def region_table(chrom: object = (), start: object = (), end: object = ()) -> pd.DataFrame:
    """Make a table of regions, with the right types even when it is empty."""
    table = pd.DataFrame({"chrom": chrom, "start": start, "end": end})
    return table.astype({"chrom": str, "start": np.int64, "end": np.int64})


def named(regions: pd.DataFrame) -> pd.DataFrame:
    """Index regions by `chrom:start-end`."""
    names = map("{}:{}-{}".format, *(regions[column].tolist() for column in COLUMNS), strict=True)
    return regions.set_axis(pd.Index(list(names), dtype=str))


def with_coordinates(features: pd.DataFrame) -> pd.DataFrame:
    """Make sure of chrom, start and end, taking them if need be from names such as `chr1:100-200`."""
    if set(COLUMNS) <= set(features):
        return features
    parts = features.index.to_series().str.extract(_NAME)
    for name in parts.index[parts[0].isna()]:
        raise InputError(f"the region {name!r} has no coordinates", "Name regions as in chr1:100-200")
    return features.assign(**region_table(*(parts[column] for column in parts)))


def chromosomes_of(features: pd.DataFrame) -> pd.Series:
    """Give each feature's chromosome, which is empty where neither a column nor its name tells it."""
    return features["chrom"] if "chrom" in features else features.index.to_series().str.extract(_NAME)[0].fillna("")


def tile(sizes: Mapping[str, int], width: int) -> pd.DataFrame:
    """Cut each chromosome into bins; its last bin may be short."""
    counts = [-(-size // width) for size in sizes.values()]
    starts = np.concatenate([np.arange(count) * width for count in counts])
    ends = np.minimum(starts + width, np.repeat(list(sizes.values()), counts))
    return region_table(np.repeat(list(sizes), counts), starts, ends)


def centres(regions: pd.DataFrame) -> pd.DataFrame:
    """Shrink each region to its middle base."""
    middle = (regions["start"] + regions["end"]) // 2
    return regions.assign(start=middle, end=middle + 1)


def rows_by_chromosome(regions: pd.DataFrame) -> dict[str, np.ndarray]:
    """Give the row numbers of each chromosome's regions, under its key."""
    codes, names = pd.factorize(regions["chrom"])
    keys = np.array([chromosome_key(name) for name in names], dtype=object)[codes]
    return regions.groupby(keys, sort=False).indices


def spans_by_chromosome(regions: pd.DataFrame) -> dict[str, np.ndarray]:
    """Give each chromosome's starts and ends, as the two rows of an array, under its key."""
    spans = regions[["start", "end"]].to_numpy(np.int64)
    return {key: spans[rows].T for key, rows in rows_by_chromosome(regions).items()}


class GenomeLine:
    """One line of coordinates, on which each chromosome gets its own stretch of 2^32 bases when it is first met."""

    def __init__(self) -> None:
        self._stretches: dict[str, int] = {}

    def offset(self, chrom: str) -> int:
        """Give where a chromosome begins."""
        return self._stretches.setdefault(chromosome_key(chrom), len(self._stretches)) << 32

    def place(self, regions: pd.DataFrame) -> np.ndarray:
        """Give the starts and ends of some regions, as the two rows of an array."""
        chrom = regions["chrom"].astype("category").cat
        offsets = np.array([self.offset(name) for name in chrom.categories], np.int64)[chrom.codes]
        return np.array([offsets + regions[column].to_numpy() for column in ("start", "end")])


def overlaps(starts: np.ndarray, ends: np.ndarray, spans: np.ndarray | None) -> np.ndarray:
    """Tell which intervals share a base with any of one chromosome's spans."""
    if spans is None:
        return np.zeros(len(starts), bool)
    begun = np.searchsorted(np.sort(spans[0]), ends, "left")
    ended = np.searchsorted(np.sort(spans[1]), starts, "right")
    return begun > ended


def touch(regions: pd.DataFrame, others: pd.DataFrame | None) -> np.ndarray:
    """Tell which regions share a base with any of the others."""
    line = GenomeLine()
    starts, ends = line.place(regions)
    return overlaps(starts, ends, None if others is None else line.place(others))


def range_sums(values: np.ndarray, first: np.ndarray, stop: np.ndarray) -> np.ndarray:
    """Sum integers over each slice `first:stop`."""
    running = np.zeros(len(values) + 1, np.int64)
    np.cumsum(values, out=running[1:], dtype=np.int64)
    return running[stop] - running[first]
