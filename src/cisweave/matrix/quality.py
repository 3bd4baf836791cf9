"""What a sample's fragments say of each barcode, and of the sample."""

import numpy as np
import pandas as pd

from cisweave.core.fragments import Fragments
from cisweave.core.genes import extended
from cisweave.core.intervals import GenomeLine, region_table
from cisweave.core.kernel import bare_kernel
from cisweave.core.overlap import RegionIndex

REACH, CENTRE, FLANK = 2000, 50, 100  # bases from a start site: that are watched, of its centre, of each outer flank
_LEAST_BACKGROUND = 0.2  # fragment ends for each base of the flanks
_LONGEST, _NUCLEOSOME = 1000, 147
_TALLIES = ["nuclear", "mitochondrial", "reads", "with_reads", "free", "mononucleosomal", "counted", "centre", "flanks"]
_NUCLEAR, _MITOCHONDRIAL, _READS, _WITH_READS, _FREE, _MONO, _COUNTED, _CENTRE, _FLANKS = range(len(_TALLIES))


class Quality:
    """Takes a sample's fragments piece by piece."""

    def __init__(self, start_sites: pd.DataFrame | None, line: GenomeLine) -> None:
        self.start_sites, self.barcodes = start_sites, list[str]()
        sites = region_table().assign(strand="+") if start_sites is None else start_sites
        self._windows = RegionIndex(extended(sites, REACH, REACH), line)
        self._sites, self._signs = line.place(sites)[0], np.where(sites["strand"] == "+", 1, -1)
        self._mitochondrion = line.offset("M") >> 32
        self._tallies = np.zeros((0, len(_TALLIES)), np.int64)
        self._sizes, self._profile = np.zeros(_LONGEST + 1, np.int64), np.zeros(2 * REACH + 1, np.int64)

    def add(self, piece: Fragments, starts: np.ndarray, ends: np.ndarray, counted: np.ndarray) -> None:
        """Take fragments with their places on the line, and the rising row numbers of those in regions."""
        self.barcodes = piece.barcodes
        if len(self._tallies) < len(self.barcodes):
            self._tallies = np.pad(self._tallies, ((0, len(self.barcodes)), (0, 0)))
        _tally(piece.barcode, starts, ends, piece.reads, counted, self._mitochondrion, self._tallies, self._sizes)
        fragment, site = self._windows.pairs(starts, ends)
        for cuts in (starts[fragment], ends[fragment] - 1):
            distances = (cuts - self._sites[site]) * self._signs[site]
            _tally_cuts(piece.barcode[fragment], distances, self._tallies, self._profile)

    def table(self) -> pd.DataFrame:
        """Give each barcode's measures, indexed by its number. What cannot be measured is left out."""
        sums = pd.DataFrame(self._tallies[: len(self.barcodes)], columns=_TALLIES)
        table = pd.DataFrame({"barcode": self.barcodes, "fragments": sums["nuclear"]})
        table["in_peaks"] = (sums["counted"] / sums["nuclear"]).fillna(0)
        if self.start_sites is not None:
            # A shallow cell's flanks are mostly chance, and a fixed floor would make its score one of depth.
            expected = sums["nuclear"] * sums["flanks"].sum() / sums["nuclear"].sum()
            floor = expected.clip(1, _LEAST_BACKGROUND * 2 * FLANK)
            flanks = floor + (sums["flanks"] - floor).clip(0) * floor / (_LEAST_BACKGROUND * 2 * FLANK)
            table["tss_cuts"], table["tss_enrichment"] = sums["centre"], _enrichment(sums["centre"], flanks)
        if sums["reads"].any():
            table["duplicates"] = 1 - sums["with_reads"] / sums["reads"]
        table["mitochondrial"] = sums["mitochondrial"] / (sums["nuclear"] + sums["mitochondrial"])
        table["nucleosome_signal"] = sums["mononucleosomal"] / sums["free"].clip(lower=1)
        return table

    def pooled_enrichment(self) -> float:
        """Give the highest TSS enrichment that all fragments together allow, three standard errors up."""
        centre, flanks = self._tallies[:, [_CENTRE, _FLANKS]].sum(0) + 1
        return float(_enrichment(centre, flanks) * np.exp(3 * np.sqrt(1 / centre + 1 / flanks)))

    def sizes(self) -> pd.DataFrame:
        """Give how many nuclear fragments have each length. The last holds all longer ones."""
        return pd.DataFrame({"size": np.arange(len(self._sizes)), "fragments": self._sizes}).iloc[1:]

    def profile(self) -> pd.DataFrame:
        """Give how many fragment ends lie at each distance downstream of a start site."""
        return pd.DataFrame({"distance": np.arange(-REACH, REACH + 1), "cuts": self._profile})


def _enrichment(centre: np.ndarray, flanks: np.ndarray) -> np.ndarray:
    return (centre / (2 * CENTRE + 1)) / (flanks / (2 * FLANK))


@bare_kernel
def _tally(
    barcodes: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    reads: np.ndarray,
    counted: np.ndarray,
    mitochondrion: int,
    tallies: np.ndarray,
    sizes: np.ndarray,
) -> None:
    for row, barcode in enumerate(barcodes):
        size = ends[row] - starts[row]
        if starts[row] >> 32 == mitochondrion:
            tallies[barcode, _MITOCHONDRIAL] += 1
            continue
        tallies[barcode, _NUCLEAR] += 1
        tallies[barcode, _READS] += reads[row]
        tallies[barcode, _WITH_READS] += reads[row] > 0
        tallies[barcode, _FREE] += size < _NUCLEOSOME
        tallies[barcode, _MONO] += (size >= _NUCLEOSOME) & (size < 2 * _NUCLEOSOME)
        sizes[min(size, _LONGEST)] += 1
    previous = -1
    for row in counted:
        tallies[barcodes[row], _COUNTED] += (row != previous) & (starts[row] >> 32 != mitochondrion)
        previous = row


@bare_kernel
def _tally_cuts(barcodes: np.ndarray, distances: np.ndarray, tallies: np.ndarray, profile: np.ndarray) -> None:
    for row, distance in enumerate(distances):
        if abs(distance) <= REACH:
            profile[distance + REACH] += 1
            tallies[barcodes[row], _CENTRE] += abs(distance) <= CENTRE
            tallies[barcodes[row], _FLANKS] += abs(distance) > REACH - FLANK
