"""Numbers the distinct names in a column of text, such as a few hundred thousand barcodes among a billion rows."""

import numpy as np
from numpy import uint64

from cisweave.core.kernel import bare_kernel


class Numbering:
    """Numbers names in the order that they are met.

    Names are told apart by 64-bit hashes, of which any two in a million are the same once in 40 million samples.
    """

    def __init__(self, column: int) -> None:
        self.names: list[str] = []
        self._column, self._slots = column, np.zeros((16, 2), uint64)

    def number(self, hashes: np.ndarray, text: bytes, rows: np.ndarray) -> np.ndarray:
        """Give the number of each row's name. `rows` are where they begin in the text."""
        numbers, new_rows = np.empty((2, len(hashes)), np.int32)
        done = 0
        while done < len(hashes):
            if 2 * len(self.names) >= len(self._slots):
                self._grow()
            taken, new = _look_up(hashes[done:], self._slots, len(self.names), numbers[done:], new_rows)
            for at in rows[done + new_rows[:new]].tolist():
                name = text[at : text.index(b"\n", at)].split(b"\t")[self._column]
                self.names.append(name.decode(errors="replace").removesuffix("\r"))
            done += taken
        return numbers

    def _grow(self) -> None:
        known = self._slots[np.argsort(self._slots[:, 1])[-len(self.names) :], 0]
        self._slots = np.zeros((4 * len(self._slots), 2), uint64)
        _look_up(known, self._slots, 0, *np.empty((2, len(known)), np.int32))


@bare_kernel
def _look_up(
    hashes: np.ndarray, slots: np.ndarray, known: int, numbers: np.ndarray, new_rows: np.ndarray
) -> tuple[int, int]:
    """Give hashes numbers until the table is half full. Say how many were taken, and how many of those were new.

    A slot holds a hash and its number plus one, so that 0 marks it as free.
    """
    mask, new = uint64(len(slots) - 1), 0
    for row, value in enumerate(hashes):
        slot = value * uint64(0x9E3779B97F4A7C15) >> uint64(32) & mask
        while slots[slot, 1] and slots[slot, 0] != value:
            slot = slot + uint64(1) & mask
        if not slots[slot, 1]:
            if 2 * (known + new) >= len(slots):
                return row, new
            new_rows[new], new = row, new + 1
            slots[slot, 0], slots[slot, 1] = value, known + new
        numbers[row] = np.int64(slots[slot, 1]) - 1
    return len(hashes), new
