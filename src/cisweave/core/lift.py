"""Carries regions over to another genome build or species."""

import numpy as np
import pandas as pd

from cisweave.core.intervals import COLUMNS
from cisweave.core.names import require_shared_chromosomes
from cisweave.core.overlap import RegionIndex

_MOST_GROWTH = 5  # a region that grows by more has been split across an insertion


class Lifter:
    """Takes the blocks of a chain file, and the least share of a region's bases that one chain must align."""

    def __init__(self, blocks: pd.DataFrame, min_lifted: float) -> None:
        self._blocks, self._index, self._min_lifted = blocks, RegionIndex(blocks), min_lifted

    def lift(self, regions: pd.DataFrame) -> pd.DataFrame:
        """Give the span of each region's aligned bases, under its index, if just one chain aligns enough of them."""
        chromosomes = self._blocks["chrom"].cat.categories
        require_shared_chromosomes("the regions", regions["chrom"].unique(), "the chain's old genome", chromosomes)
        starts, ends = self._index.line.place(regions)
        region, block = self._index.pairs(starts, ends)
        blocks, origin = self._blocks.iloc[block], self._index.starts[block]
        first, stop = np.maximum(starts[region], origin), np.minimum(ends[region], self._index.ends[block])
        lifted = blocks["new_first"].to_numpy() + blocks["sign"].to_numpy() * (np.array([first, stop - 1]) - origin)
        parts = blocks.assign(region=region, bases=stop - first, start=lifted.min(0), end=lifted.max(0) + 1)
        summary = {"new_chrom": "first", "start": "min", "end": "max", "bases": "sum"}
        spans = (
            parts.groupby(["region", "chain"]).agg(summary).droplevel("chain").rename(columns={"new_chrom": "chrom"})
        )
        spans["length"] = (ends - starts)[spans.index]
        spans = spans[spans["bases"] >= self._min_lifted * spans["length"]]
        spans = spans[
            ~spans.index.duplicated(False) & (spans["end"] - spans["start"] <= _MOST_GROWTH * spans["length"])
        ]
        return spans[COLUMNS].astype({"chrom": str}).set_axis(regions.index[spans.index])
