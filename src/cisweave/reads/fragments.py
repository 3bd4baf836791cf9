"""Makes each cell's distinct fragments of ATAC reads, by the rules of cisTopic and snmC2T-seq."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import IO

import numpy as np
import pandas as pd
from pysam import AlignedSegment

from cisweave.core.errors import InputError, examples
from cisweave.core.fragments import Fragments
from cisweave.reads.options import BamOptions

_PAIRED, _PROPER, _UNMAPPED, _REVERSE, _FAILED = 0x1, 0x2, 0x4, 0x10, 0x200
_NOT_PRIMARY = 0x100 | 0x800
_KINDS = 8  # of the three lowest flags
_HELD = 1 << 22  # reads held in memory before they go to disk
_REFUSED = -1  # in place of a start: the pair of this name has a read that failed


class FragmentMaker:
    """Takes reads in any order. They wait in a scratch file, so that only one chromosome is ever in memory."""

    def __init__(self, options: BamOptions, scratch: IO[bytes]) -> None:
        self._options, self._barcodes = options, dict[str, int]()
        self._flags = list[list[int]]()  # how many of each barcode's reads have each value of the lowest flags
        self._held = defaultdict[str, array](lambda: array("q"))
        self._disk, self._places = scratch, defaultdict[str, list[tuple[int, int]]](list)

    def add(self, reads: Iterable[AlignedSegment], cell: str = "") -> None:
        """Take one cell's reads, or with no name reads that hold their barcodes."""
        unnamed, known = None, len(self._barcodes)
        for count, read in enumerate(reads, 1):
            if not count % _HELD:
                self._spill()
            if (flag := read.flag) & _NOT_PRIMARY:
                continue
            if not (name := cell or self._barcode(read)):
                unnamed = unnamed or read
                continue
            if (barcode := self._barcodes.setdefault(name, len(self._barcodes))) == len(self._flags):
                self._flags.append([0] * _KINDS)
            self._flags[barcode][flag % _KINDS] += 1
            if not flag & _UNMAPPED and (span := self._span(read, flag)):
                self._held[str(read.reference_name)].extend((*span, barcode, hash((read.query_name, barcode))))
        self._spill()
        if unnamed and len(self._barcodes) == known:
            tags = examples([tag for tag, *_ in unnamed.get_tags()], 20)
            problem = (
                f"no read has a barcode in {self._options.barcode_tag}; {unnamed.query_name!r} has the tags {tags}"
            )
            raise InputError(problem, "Set barcode_tag, or name the file's one cell")

    def fragments(self) -> Iterator[Fragments]:
        """Give each chromosome's fragments, sorted. Those of one barcode with the same ends are one."""
        for chrom, places in sorted(self._places.items()):
            start, end, barcode, name = np.concatenate([self._load(*place) for place in places]).reshape(-1, 4).T
            kept = ~np.isin(name, name[start == _REFUSED])
            spans = pd.DataFrame({"start": start[kept], "end": end[kept], "barcode": barcode[kept]})
            start, end, barcode, reads = spans.value_counts(sort=False).sort_index().reset_index().to_numpy().T
            yield Fragments(np.zeros_like(start), start, end, barcode, reads, [chrom], list(self._barcodes))

    def mapping(self) -> pd.DataFrame:
        """Give each barcode's reads, the share that is mapped, and the share of mapped pairs that is proper."""
        by_flag = pd.DataFrame(self._flags, columns=range(_KINDS))
        reads, mapped, proper = by_flag.sum(axis=1), by_flag.iloc[:, :_UNMAPPED].sum(axis=1), by_flag[_PAIRED | _PROPER]
        shares = {"mapped": mapped / reads, "properly_paired": proper / (proper + by_flag[_PAIRED])}
        return pd.DataFrame({"barcode": list(self._barcodes), "reads": reads, **shares})

    def _barcode(self, read: AlignedSegment) -> str:
        if (tag := self._options.barcode_tag) == "name":
            barcode, colon, _ = str(read.query_name).partition(":")
            return barcode * len(colon)
        return str(read.get_tag(tag)) if read.has_tag(tag) else ""

    def _span(self, read: AlignedSegment, flag: int) -> tuple[int, int] | None:
        """Give a single read's 5' base, or the fragment that a pair's forward read begins."""
        is_good = read.mapping_quality > self._options.mapq_above and not flag & _FAILED
        if not flag & _PAIRED:
            first = (read.reference_end or 1) - 1 if flag & _REVERSE else read.reference_start
            return (first, first + 1) if is_good else None
        if not flag & _PROPER:
            return None
        if not is_good:
            return _REFUSED, _REFUSED
        # Not by the sign of the length: where mates begin together, Bowtie 2 makes both negative.
        start, size = read.reference_start, abs(read.template_length)
        return (start, start + size) if 0 < size < self._options.size_below and not flag & _REVERSE else None

    def _spill(self) -> None:
        for chrom, numbers in self._held.items():
            self._places[chrom].append((self._disk.tell(), self._disk.write(numbers)))
        self._held.clear()

    def _load(self, at: int, size: int) -> np.ndarray:
        self._disk.seek(at)
        return np.frombuffer(self._disk.read(size), np.int64)
