"""All of a study's regions, scored for motifs, with its region sets as subsets."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from cisweave.core.dna import Motif
from cisweave.core.sequences import Genome, Sequences
from cisweave.motifs.background import strata
from cisweave.motifs.kmers import odds_in
from cisweave.motifs.odds import average_odds
from cisweave.motifs.pairing import window_starts, window_width

_MOTIFS_AT_ONCE, _BASES_AT_ONCE = 128, 1 << 24


class Universe:
    """Equal windows around the regions' centres, so that no region ranks high for its length."""

    def __init__(self, genome: Genome, regions: pd.DataFrame, least_width: int) -> None:
        width = window_width((regions["end"] - regions["start"]).to_numpy(), least_width)
        regions, chromosomes = genome.locate(regions)
        fits = chromosomes.lengths >= width
        starts = window_starts(regions, chromosomes, width)[fits]
        self.regions = regions[fits]
        self._windows = Sequences(chromosomes.codes, starts, np.full(len(starts), width))
        self.strata, self._blocks = strata(self._windows), 1 + len(starts) * width // _BASES_AT_ONCE

    def scores(self, motifs: Sequence[Motif], rows: np.ndarray | slice = slice(None)) -> Iterator[np.ndarray]:
        """Give each motif's average odds in some of the regions."""
        everything = np.arange(len(self.regions))
        matrices = odds_in(self._windows.take(everything[:: self._blocks]).packed(), motifs)
        blocks = [self._windows.take(block) for block in np.array_split(everything[rows], self._blocks)]
        for first in range(0, len(matrices), _MOTIFS_AT_ONCE):
            yield from np.hstack([average_odds(matrices[first : first + _MOTIFS_AT_ONCE], block) for block in blocks])
