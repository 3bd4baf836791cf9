"""Reads numbers in the kernels that parse text."""

import numpy as np
from numpy import uint64

from cisweave.core.kernel import inlined
from cisweave.io.bed import LONGEST_CHROMOSOME

TAB, NEWLINE, RETURN = b"\t\n\r"
ONE = uint64(1)

_DIGIT = np.array([b"0123456789".find(byte) for byte in range(256)])


@inlined
def integer(text: np.ndarray, at: uint64) -> tuple[int, uint64]:
    """Read digits. Give their value, or -1 if there are none or too many, and where they end."""
    value, end = 0, at
    while _DIGIT[text[end]] >= 0:
        value, end = value * 10 + _DIGIT[text[end]], end + ONE
    return (value if 0 < end - at < 11 and value <= LONGEST_CHROMOSOME else -1), end
