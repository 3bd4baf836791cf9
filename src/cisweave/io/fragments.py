"""Reads fragment files, as Cell Ranger ATAC writes them: chromosome, start, end, barcode and perhaps read pairs."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
from numpy import uint64

from cisweave.core.errors import InputError
from cisweave.core.fragments import Fragments
from cisweave.core.kernel import bare_kernel, inlined
from cisweave.core.names import chromosome_key
from cisweave.io.bed import LONGEST_CHROMOSOME, interval, past_the_end, whole_number
from cisweave.io.digits import NEWLINE, ONE, RETURN, TAB, integer
from cisweave.io.files import chunks
from cisweave.io.numbering import Numbering

_OVERHANG = 200  # bases; a clipped read may hang over the end of a contig, or of the circle of chrM
_DOT = ord(".")
_SHORTEST_ROW = len("1\t0\t1\tA\n")
_NOT_A_ROW = re.compile(rb"#|\r?\n|[^\t\n]*\t(chrom)?start\t", re.IGNORECASE)


def read_fragments(
    *paths: Path, sizes: Mapping[str, int] | None = None, chunk_size: int = 1 << 21
) -> Iterator[Fragments]:
    """Give one sample's fragments in pieces, in the files' order, whatever that is.

    Every row is checked, and with `sizes` so is that it lies within its chromosome.
    """
    chromosomes, barcodes = Numbering(column=0), Numbering(column=3)
    limits = {chromosome_key(name): size for name, size in (sizes or {}).items()}
    longest = np.zeros(0)
    for path in paths:
        for chunk, line, (rows, start, end, reads), hashes in _parsed(path, chunk_size):
            chrom, barcode = chromosomes.number(hashes[0], chunk, rows), barcodes.number(hashes[1], chunk, rows)
            added = chromosomes.names[len(longest) :]
            longest = np.append(longest, [limits.get(chromosome_key(name), LONGEST_CHROMOSOME) for name in added])
            for row in np.flatnonzero(end > longest[chrom] + _OVERHANG)[:1].tolist():
                raise past_the_end(chromosomes.names[chrom[row]], end[row], int(longest[chrom[row]]), path, line + row)
            yield Fragments(chrom, start, end, barcode, reads, chromosomes.names, barcodes.names)


def _parsed(path: Path, chunk_size: int) -> Iterator[tuple[bytes, int, np.ndarray, np.ndarray]]:
    """Give each run of rows: its chunk, its first line's number, and what `_parse` found."""
    line, columns = 1, 0
    for chunk in chunks(path, chunk_size):
        at = 0
        while at < len(chunk):
            row = chunk[at : chunk.index(b"\n", at) + 1]
            if _NOT_A_ROW.match(row):
                at, line = at + len(row), line + 1
                continue
            columns = columns or max(row.count(b"\t") + 1, 4)
            most = (len(chunk) - at) // _SHORTEST_ROW + 1
            numbers, hashes = np.empty((4, most), np.int32), np.empty((2, most), uint64)
            at, count = _parse(np.frombuffer(chunk, np.uint8), uint64(at), columns, numbers, hashes)
            if count == 0:
                raise _explain(row.decode(errors="replace").rstrip("\r\n"), columns, path, line)
            yield chunk, line, numbers[:, :count], hashes[:, :count]
            line += count


@bare_kernel
def _parse(text: np.ndarray, at: uint64, columns: int, numbers: np.ndarray, hashes: np.ndarray) -> tuple[uint64, int]:
    """Parse rows until one is bad. Give where that row begins, and how many came first.

    `numbers` gets each row's place, start, end and reads, and `hashes` its chromosome and barcode. The text ends in a
    newline and no step passes one, so nothing is read out of bounds.
    """
    count = 0
    while at < uint64(len(text)) and text[at] != ord("#"):
        chrom, stop = _hash(text, at)
        if stop == at or text[stop] != TAB:
            break
        start, stop = integer(text, stop + ONE)
        if start < 0 or text[stop] != TAB:
            break
        end, before = integer(text, stop + ONE)
        if end <= start or text[before] != TAB:
            break
        barcode, stop = _hash(text, before + ONE)
        if stop == before + ONE:
            break
        reads, found = 0, 4
        if text[stop] == TAB:
            reads, stop = (0, stop + ONE + ONE) if text[stop + ONE] == _DOT else integer(text, stop + ONE)
            found = 5 if reads >= 0 and text[stop] <= RETURN else -(1 << 30)
        while text[stop] != NEWLINE:
            found, stop = found + (text[stop] == TAB), stop + ONE
        if found != columns:
            break
        numbers[0, count], numbers[1, count], numbers[2, count], numbers[3, count] = at, start, end, reads
        hashes[0, count], hashes[1, count] = chrom, barcode
        at, count = stop + ONE, count + 1
    return at, count


@inlined
def _hash(text: np.ndarray, at: uint64) -> tuple[uint64, uint64]:
    """Give a field's FNV-1a hash, and where the field ends."""
    value = uint64(0xCBF29CE484222325)
    while text[at] > RETURN:
        value, at = (value ^ uint64(text[at])) * uint64(0x100000001B3), at + ONE
    return value, at


def _explain(row: str, columns: int, path: Path, line: int) -> InputError:
    """Say why the kernel refused a row."""
    remedy = "Give chromosome, start, end, barcode and any count of reads, split by tabs, alike on every line"
    if len(fields := row.split("\t")) != columns:
        return InputError(f"{row[:80]!r} has {len(fields)} columns, not {columns}", remedy, path, line)
    interval(fields, path, line)
    if columns > 4 and fields[4] != ".":
        whole_number(fields[4], "count of reads", path, line)
    return InputError(f"{row[:80]!r} has an empty column or stray spaces", remedy, path, line)
