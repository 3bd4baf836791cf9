"""Merges the peaks of cell types into consensus peaks of one width (Corces et al. 2018)."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from cisweave.core.errors import InputError
from cisweave.core.intervals import COLUMNS, GenomeLine, region_table
from cisweave.core.kernel import kernel
from cisweave.core.names import chromosome_key


def consensus_peaks(peaks: Iterable[pd.DataFrame], sizes: Mapping[str, int], width: int) -> pd.DataFrame:
    """Centre a peak on each summit. Of those that overlap the strongest stays, within each type and then among all.

    A type's scores are first scaled to one sum, so that a deep type does not win everywhere.
    """
    lengths, pooled = {chromosome_key(name): size for name, size in sizes.items()}, []
    for called in peaks:
        starts = called["start"] + called["summit"] - width // 2
        own = region_table(called["chrom"], starts, starts + width).assign(score=called["log10_pvalue"])
        limits = own["chrom"].map(lambda name: lengths.get(chromosome_key(name), 0))
        if len(own := _strongest(own[(starts >= 0) & (own["end"] <= limits)])):
            pooled.append(own.assign(score=own["score"] / own["score"].sum()))
    if not pooled:
        raise InputError("no cluster has a peak on the genome", "Give peaks of your own, or raise peak_fdr")
    return _strongest(pd.concat(pooled))[COLUMNS]


def _strongest(peaks: pd.DataFrame) -> pd.DataFrame:
    peaks = peaks.sort_values(COLUMNS)
    return peaks[_survivors(*GenomeLine().place(peaks), np.argsort(-peaks["score"].to_numpy(float), kind="stable"))]


@kernel
def _survivors(starts: np.ndarray, ends: np.ndarray, by_strength: np.ndarray) -> np.ndarray:
    stands = np.ones(len(starts), np.bool_)
    for peak in by_strength:
        for step in (-1, 1):
            other = peak + step
            while (
                stands[peak] and 0 <= other < len(starts) and starts[other] < ends[peak] and starts[peak] < ends[other]
            ):
                stands[other] = False
                other += step
    return stands
