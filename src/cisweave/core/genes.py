"""Where genes begin, and how far they reach."""

import numpy as np
import pandas as pd

from cisweave.core.intervals import GenomeLine


def start_sites(genes: pd.DataFrame) -> pd.DataFrame:
    """Shrink each gene to its first base."""
    first = np.where(genes["strand"] == "+", genes["start"], genes["end"] - 1)
    return genes.assign(start=first, end=first + 1)


def extended(genes: pd.DataFrame, upstream: int, downstream: int) -> pd.DataFrame:
    """Lengthen genes, or their start sites, on their own strands."""
    before, after = np.where(genes["strand"] == "+", [[upstream], [downstream]], [[downstream], [upstream]])
    return genes.assign(start=np.maximum(genes["start"] - before, 0), end=genes["end"] + after)


def territories(cores: pd.DataFrame, limits: pd.DataFrame) -> pd.DataFrame:
    """Grow each gene's core until it meets another's, or its own limits."""
    starts, ends = GenomeLine().place(cores)
    grown = {}
    for side, sign, near, far in (("start", -1, starts, ends), ("end", 1, -ends, -starts)):
        order, room = np.argsort(near, kind="stable"), np.empty(len(cores), np.int64)
        room[order] = near[order] - np.append(-(1 << 62), np.maximum.accumulate(far[order])[:-1])
        grown[side] = cores[side] + sign * np.clip(room, 0, np.abs(limits[side] - cores[side]))
    return cores.assign(**grown)
