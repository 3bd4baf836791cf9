"""Many DNA sequences as stretches of one array."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from cisweave.core.dna import N
from cisweave.core.names import chromosome_key


@dataclass(frozen=True)
class Sequences:
    """Sequence `i` is `codes[starts[i] : starts[i] + lengths[i]]`."""

    codes: np.ndarray
    starts: np.ndarray
    lengths: np.ndarray

    @classmethod
    def pack(cls, sequences: Iterable[np.ndarray]) -> Self:
        """Copy sequences end to end, with an N after each, so that no motif match spans two."""
        codes, sizes = bytearray(), []
        for sequence in sequences:
            codes += sequence.data
            codes.append(N)
            sizes.append(len(sequence))
        lengths = np.array(sizes, np.int64)
        return cls(np.frombuffer(codes, np.uint8), np.cumsum(lengths + 1) - lengths - 1, lengths)

    def __len__(self) -> int:
        return len(self.starts)

    def take(self, rows: np.ndarray) -> Self:
        """Choose some sequences, without copying their bases."""
        return type(self)(self.codes, self.starts[rows], self.lengths[rows])

    def packed(self) -> Self:
        """Copy just these sequences' bases."""
        return self.pack(self.codes[start:end] for start, end in zip(self.starts, self.ends, strict=True))

    @property
    def ends(self) -> np.ndarray:
        """Where each sequence ends in `codes`."""
        return self.starts + self.lengths


class Genome:
    """Named chromosomes, held in memory at one byte a base."""

    def __init__(self, records: Iterable[tuple[str, np.ndarray]]) -> None:
        self.names: list[str] = []
        self.chromosomes = Sequences.pack(map(self._note, records))

    @property
    def sizes(self) -> dict[str, int]:
        """Each chromosome's length."""
        return dict(zip(self.names, self.chromosomes.lengths.tolist(), strict=True))

    def locate(self, regions: pd.DataFrame) -> tuple[pd.DataFrame, Sequences]:
        """Give the regions whose chromosome is here, and that chromosome for each."""
        numbers = {chromosome_key(name): number for number, name in enumerate(self.names)}
        rows = np.array([numbers.get(chromosome_key(name), -1) for name in regions["chrom"]], np.int64)
        return regions[rows >= 0], self.chromosomes.take(rows[rows >= 0])

    def _note(self, record: tuple[str, np.ndarray]) -> np.ndarray:
        self.names.append(record[0])
        return record[1]
