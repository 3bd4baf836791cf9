"""ATAC fragments in memory."""

from typing import NamedTuple

import numpy as np


class Fragments(NamedTuple):
    """Some of a sample's fragments, in any order.

    `chrom` and `barcode` number the names in the two lists, which all pieces of a sample share and later ones lengthen.
    `reads` is how many read pairs each fragment had, or 0 where the file does not say.
    """

    chrom: np.ndarray
    start: np.ndarray
    end: np.ndarray
    barcode: np.ndarray
    reads: np.ndarray
    chromosomes: list[str]
    barcodes: list[str]

    def take(self, rows: np.ndarray) -> Fragments:
        """Choose some of the fragments."""
        chrom, start, end, barcode, reads = (column[rows] for column in self[:5])
        return Fragments(chrom, start, end, barcode, reads, self.chromosomes, self.barcodes)
