"""Marks the SNPs that lie in each region set, and counts those that annotations share."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from cisweave.core.errors import InputError, examples
from cisweave.core.intervals import overlaps, rows_by_chromosome, spans_by_chromosome
from cisweave.core.panel import BASE, COMMON
from cisweave.core.region_set import RegionSet

_ROWS = 1 << 14  # SNPs in one matrix product


class Annotator:
    """Takes region sets once, for any number of panels."""

    def __init__(self, sets: Sequence[RegionSet]) -> None:
        self._names = names = pd.Index([BASE, *(each.stem for each in sets)])
        if names.has_duplicates:
            raise InputError(f"region sets share a name ({examples(names[names.duplicated()])})", "Rename one")
        self._spans = [spans_by_chromosome(each.regions) for each in sets]

    def annotate(self, snps: pd.DataFrame) -> pd.DataFrame:
        """Give a row for each SNP: the base annotation, which holds them all, then a column for each set's stem."""
        inside, positions = np.ones((len(self._names), len(snps)), bool), snps["BP"].to_numpy(np.int64)
        for key, rows in rows_by_chromosome(snps[["CHR"]].set_axis(["chrom"], axis=1)).items():
            starts, ends = positions[rows] - 1, positions[rows]
            for column, spans in enumerate(self._spans, 1):
                inside[column, rows] = overlaps(starts, ends, spans.get(key))
        return pd.DataFrame(inside.T, columns=self._names)


def shared_snps(annotations: Sequence[pd.DataFrame], frequencies: np.ndarray) -> pd.DataFrame:
    """Sum the product of each two annotations over the common SNPs, as ldsc's --overlap-annot does. Base is first."""
    names = [BASE, *(name for each in annotations for name in each)]
    sums, common = np.zeros((len(names), len(names))), (frequencies > COMMON) & (frequencies < 1 - COMMON)
    for start in range(0, len(common), _ROWS):
        own = common[(rows := slice(start, start + _ROWS))]
        marks = np.vstack([own, *(each.iloc[rows].to_numpy(float).T for each in annotations)])[:, own]
        sums += marks @ marks.T
    is_first = ~pd.Index(names).duplicated()
    return pd.DataFrame(sums, names, names).loc[is_first, is_first]
