"""Tracks of a cell type's methylation."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from cisweave.core.cytosines import CG, CH, GCY, Methylome, select
from cisweave.core.intervals import region_table
from cisweave.core.names import on_chromosomes
from cisweave.groups.options import LevelOptions


def level_tracks(
    methylome: Methylome, sizes: Mapping[str, int], options: LevelOptions, *, nome: bool
) -> dict[str, Iterator[pd.DataFrame]]:
    """Give mCG, mCH and GmCY, if there are such calls: the level in each covered bin, chromosome by chromosome."""
    tracks = {"mCG": (CG, options.track_step), "mCH": (CH, options.mch_step)}
    tracks |= {"GmCY": (GCY, options.track_step)} if nome else {}
    sums: dict[str, dict[str, np.ndarray]] = {track: {} for track in tracks}
    for chrom, sites in on_chromosomes(methylome, sizes, "the file"):
        for track, (contexts, step) in tracks.items():
            if len(own := select(sites, contexts)):
                if chrom not in sums[track]:
                    sums[track][chrom] = np.zeros((2, sizes[chrom] // step + 1), np.float32)
                bins = own["position"] // step
                firsts = np.flatnonzero(np.diff(bins, prepend=-1))
                for total, calls in zip(sums[track][chrom], (own["methylated"], own["coverage"]), strict=True):
                    total[bins[firsts]] += np.add.reduceat(calls, firsts, dtype=np.float32)
    return {track: _levels(sums[track], step, sizes) for track, (_, step) in tracks.items() if sums[track]}


def _levels(sums: Mapping[str, np.ndarray], step: int, sizes: Mapping[str, int]) -> Iterator[pd.DataFrame]:
    for chrom, (methylated, coverage) in sorted(sums.items()):
        covered = np.flatnonzero(coverage)
        bins = region_table(chrom, covered * step, np.minimum((covered + 1) * step, sizes[chrom]))
        yield bins.assign(value=methylated[covered] / coverage[covered])
