"""Writes ALLC, compressed and indexed as ALLCools expects it."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from cisweave.core.cytosines import CONTEXTS, Methylome
from cisweave.core.kernel import inlined, kernel
from cisweave.io.bgzf import write_bgzf
from cisweave.io.files import writing

_TAB, _NEWLINE, _PLUS, _MINUS, _ZERO, _FLAG = b"\t\n+-01"
_SPELLING = np.array(CONTEXTS, "S4").view(np.uint8).reshape(-1, 4)
_ROWS_AT_ONCE = 1 << 18


def write_allc(methylome: Methylome, path: Path, *, index: bool = True) -> None:
    """Write BGZF and, beside it, a tabix index."""
    with writing(path) as temporary:
        write_bgzf(_text(methylome), temporary)
    if index:
        index_allc(path)


def index_allc(path: Path) -> None:
    """Write a tabix index beside a file."""
    import pysam

    with writing(path.with_name(f"{path.name}.tbi")) as temporary:
        pysam.tabix_index(str(path), seq_col=0, start_col=1, end_col=1, index=str(temporary), force=True)


def _text(methylome: Methylome) -> Iterator[bytes]:
    for chrom, sites in methylome:
        for start in range(0, len(sites), _ROWS_AT_ONCE):
            yield _format(np.frombuffer(chrom.encode(), np.uint8), sites[start : start + _ROWS_AT_ONCE]).data


@kernel
def _format(chrom: np.ndarray, sites: np.ndarray) -> np.ndarray:
    text, at = np.empty(len(sites) * (len(chrom) + 43), np.uint8), 0
    for site in sites:
        for letter in chrom:
            text[at], at = letter, at + 1
        at = _put_integer(text, at, site["position"] + 1)
        text[at], text[at + 1], text[at + 2], at = _TAB, _MINUS if site["minus"] else _PLUS, _TAB, at + 3
        for index in range(4):
            text[at] = _SPELLING[site["context"], index]
            at += text[at] != 0
        at = _put_integer(text, _put_integer(text, at, site["methylated"]), site["coverage"])
        text[at], text[at + 1], text[at + 2], at = _TAB, _FLAG, _NEWLINE, at + 3
    return text[:at]


@inlined
def _put_integer(text: np.ndarray, at: int, number: int) -> int:
    """Write a tab and a number, and give where they end."""
    text[at], digits, value = _TAB, 1, np.uint64(number)
    power = 10
    while power <= number:
        digits, power = digits + 1, power * 10
    for place in range(at + digits, at, -1):
        text[place], value = _ZERO + value % np.uint64(10), value // np.uint64(10)
    return at + digits + 1
