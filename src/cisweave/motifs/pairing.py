"""Turns regions into sequences, and pairs each foreground with its background."""

import functools

import numpy as np
import pandas as pd

from cisweave.core.dna import N
from cisweave.core.intervals import centres, overlaps
from cisweave.core.sequences import Genome, Sequences
from cisweave.motifs.background import cut_alike, match, strata, tiles
from cisweave.motifs.options import EnrichmentOptions

_WIDEST_WINDOW = 10_000


class Backgrounds:
    """Pairs foregrounds with a background: the given sequences or regions, or else the rest of the genome."""

    def __init__(self, genome: Genome, given: Sequences | pd.DataFrame | None, options: EnrichmentOptions) -> None:
        self.genome, self.given, self.options = genome, given, options
        self._genome_tiles = functools.lru_cache(1)(self._tile_genome)

    def pair(
        self, foreground: Sequences | pd.DataFrame, rng: np.random.Generator, *, widen: bool = True
    ) -> tuple[Sequences, Sequences]:
        """Give the foreground sequences to test, and their background. Wide regions get wider windows if asked."""
        if isinstance(foreground, pd.DataFrame):
            width = window_width((foreground["end"] - foreground["start"]).to_numpy() * widen, self.options.window)
            foreground = windows(self.genome, foreground, width)
        else:
            width = window_width(foreground.lengths, 1)
        if not len(foreground):
            return foreground, foreground
        if self.given is None:
            background, kinds = self._genome_tiles(width)
        else:
            background = self.given if isinstance(self.given, Sequences) else windows(self.genome, self.given, width)
            if self.options.match_background:
                foreground, background = cut_alike(foreground, background, rng)
            kinds = strata(background)
        if background.codes is foreground.codes:
            apart = ~overlaps(background.starts, background.ends, np.array([foreground.starts, foreground.ends]))
            background, kinds = background.take(apart), kinds[apart]
        if self.options.match_background:
            kept, drawn = match(strata(foreground), kinds, self.options.background_ratio, rng)
            return foreground.take(kept), background.take(drawn)
        size = self.options.background_ratio * len(foreground) if self.given is None else len(background)
        return foreground, background.take(np.sort(rng.permutation(len(background))[:size]))

    def _tile_genome(self, width: int) -> tuple[Sequences, np.ndarray]:
        pieces = tiles(self.genome.chromosomes, width)
        pieces = pieces.take(pieces.codes[pieces.starts + width // 2] != N)  # not in an assembly gap
        return pieces, strata(pieces)


def windows(genome: Genome, regions: pd.DataFrame, width: int) -> Sequences:
    """Centre a window on each region. One that overlaps the one before is left out, or a site would count as two."""
    regions, chromosomes = genome.locate(regions)
    starts = window_starts(regions, chromosomes, width)
    kept: list[int] = []
    for start in np.sort(starts[chromosomes.lengths >= width]).tolist():
        if not kept or start >= kept[-1] + width:
            kept.append(start)
    return Sequences(genome.chromosomes.codes, np.array(kept, np.int64), np.full(len(kept), width))


def window_starts(regions: pd.DataFrame, chromosomes: Sequences, width: int) -> np.ndarray:
    """Give where each region's central window begins in the genome's codes, moved inside its chromosome if need be."""
    starts = centres(regions)["start"].to_numpy() - width // 2
    return chromosomes.starts + np.clip(starts, 0, chromosomes.lengths - width)


def window_width(lengths: np.ndarray, least: int) -> int:
    """Give the regions' median length, within limits."""
    return int(np.clip(np.median(lengths), least, _WIDEST_WINDOW)) if len(lengths) else least
