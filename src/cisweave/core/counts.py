"""Counts of cells x features that may be too large for memory, and are read a block of cells at a time."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, Protocol

import numpy as np
import pandas as pd

_BLOCK = 1 << 21  # values


class Rows(Protocol):
    """A matrix, in memory or not, that gives the rows of some numbers as an array or a sparse matrix."""

    def __getitem__(self, rows: np.ndarray, /) -> Any: ...


@dataclass
class Counts:
    """One modality. An AnnData will do in its place, and a MuData's `mod` in that of a mapping of them."""

    obs: pd.DataFrame
    var: pd.DataFrame
    layers: Mapping[str, Rows] = field(default_factory=dict)
    X: Rows | None = None


def blocks(cells: int, features: int) -> Iterator[np.ndarray]:
    """Give the numbers of some cells, a few at a time."""
    size = max(_BLOCK // max(features, 1), 16)
    return (np.arange(start, min(start + size, cells)) for start in range(0, cells, size))


def read_blocks(matrix: Any, rows: np.ndarray, features: int) -> Iterator[Any]:
    """Give some rows of a matrix, a block at a time."""
    return (matrix[rows[block]] for block in blocks(len(rows), features))


def column_sums(some_blocks: Iterable[Any]) -> np.ndarray:
    """Sum blocks of cells, dense or sparse."""
    return reduce(np.add, (np.ravel(block.sum(0)) for block in some_blocks))
