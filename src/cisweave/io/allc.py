"""Reads ALLC: chromosome, 1-based position, strand, context, methylated calls, coverage and a flag."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy import uint64

from cisweave.core.cytosines import CONTEXTS, LETTERS, SITE, select
from cisweave.core.errors import InputError
from cisweave.core.kernel import bare_kernel, inlined
from cisweave.core.names import chromosome_key
from cisweave.io.bed import LONGEST_CHROMOSOME, past_the_end, whole_number
from cisweave.io.digits import NEWLINE, ONE, RETURN, TAB, integer
from cisweave.io.files import CHUNK, chunks

_PLUS, _MINUS = b"+-"
_SHORTEST_ROW = len("1\t1\t+\tCGA\t0\t1\n")
_NOT_A_ROW = re.compile(rb"#|\r?\n|[^\t\n]*\tpos(ition)?\t")  # comments, blank lines and methylpy's header

_IS_STRAND = np.isin(np.arange(256), [_PLUS, _MINUS])

# Ambiguous bases count as N, and what is no letter as -1.
_LETTER = np.full(256, -1, np.int8)
for _letter in "ACGTHNRYSWKMBDV":
    _LETTER[[ord(_letter), ord(_letter.lower())]] = LETTERS.index(_letter if _letter in LETTERS else "N")


def read_allc(
    path: Path, contexts: np.ndarray | None = None, sizes: Mapping[str, int] | None = None
) -> Iterator[tuple[str, np.ndarray]]:
    """Give each chromosome's name and sites, in the file's order, keeping only some contexts if asked.

    Every row is checked, and with `sizes` so is that it lies within its chromosome.
    """
    for chrom, pieces in groupby(read_pieces(path, sizes), lambda piece: piece[0]):
        kept = [sites if contexts is None else select(sites, contexts) for _, sites in pieces]
        yield chrom, np.concatenate([sites.view(np.uint8) for sites in kept]).view(SITE)


def read_pieces(
    path: Path, sizes: Mapping[str, int] | None = None, *, chunk_size: int = CHUNK
) -> Iterator[tuple[str, np.ndarray]]:
    """Give a file's sites in pieces, each of one chromosome."""
    limits = {chromosome_key(name): size for name, size in (sizes or {}).items()}
    finished: set[str] = set()
    chrom, line, previous, limit = "", 1, 0, LONGEST_CHROMOSOME
    for chunk in chunks(path, chunk_size):
        text, at = np.frombuffer(chunk, np.uint8), 0
        while at < len(chunk):
            row = chunk[at : chunk.index(b"\n", at) + 1]
            if _NOT_A_ROW.match(row):
                at, line = at + len(row), line + 1
                continue
            name = row[:-1].partition(b"\t")[0]
            if name != chrom.encode():
                chrom, previous = name.decode(errors="replace"), 0
                if chromosome_key(chrom) in finished:
                    raise _unsorted(f"{chrom!r} begins a second time", path, line)
                finished.add(chromosome_key(chrom))
                limit = limits.get(chromosome_key(chrom), LONGEST_CHROMOSOME)
            sites = np.empty((len(chunk) - at) // _SHORTEST_ROW + 1, SITE)
            at, count = _parse(text, uint64(at), np.frombuffer(name + b"\t", np.uint8), previous, limit, sites)
            if count == 0:
                raise _explain(row.decode(errors="replace").rstrip("\r\n"), previous, limit, path, line)
            line, previous = line + count, int(sites["position"][count - 1]) + 1
            yield chrom, sites[:count]


@bare_kernel
def _parse(
    text: np.ndarray, at: uint64, prefix: np.ndarray, previous: int, limit: int, sites: np.ndarray
) -> tuple[uint64, int]:
    """Parse rows until one is bad or of another chromosome. Give where that row begins, and how many came first.

    The text ends in a newline and no step passes one, so nothing is read out of bounds.
    """
    count = 0
    while at < uint64(len(text)) and _begins_with(text, at, prefix):
        position, end = integer(text, at + uint64(len(prefix)))
        if not previous < position <= limit or text[end] != TAB:
            break
        strand = text[end + ONE]
        if not _IS_STRAND[strand] or text[end + uint64(2)] != TAB:
            break
        context, end = _context(text, end + uint64(3))
        if context < 0:
            break
        methylated, end = integer(text, end + ONE)
        if methylated < 0 or text[end] != TAB:
            break
        coverage, end = integer(text, end + ONE)
        if coverage < methylated or not (text[end] == TAB or text[end] == NEWLINE or text[end] == RETURN):
            break
        while text[end] != NEWLINE:
            end += ONE
        site = sites[count]
        site["position"], site["minus"], site["context"] = position - 1, strand == _MINUS, context
        site["methylated"], site["coverage"] = methylated, coverage
        at, count, previous = end + ONE, count + 1, position
    return at, count


@inlined
def _begins_with(text: np.ndarray, at: uint64, prefix: np.ndarray) -> bool:
    same, length = uint64(0), uint64(len(prefix))
    while same < length and text[at + same] == prefix[same]:
        same += ONE
    return bool(same == length)


@inlined
def _context(text: np.ndarray, at: uint64) -> tuple[int, uint64]:
    """Read three or four letters and a tab. Give their index in CONTEXTS, or -1, and where the tab is."""
    end = at
    while _LETTER[text[end]] >= 0:
        end += ONE
    if not 3 <= end - at <= 4 or text[end] != TAB or _LETTER[text[end - uint64(3)]] != 1:
        return -1, end
    upstream = _LETTER[text[at]] + 1 if end - at == 4 else 0
    return (upstream * 6 + _LETTER[text[end - uint64(2)]]) * 6 + _LETTER[text[end - ONE]], end


def _explain(row: str, previous: int, limit: int, path: Path, line: int) -> InputError:
    """Say why the kernel refused a row."""
    layout = "Give ALLC: chromosome, position, strand, context, methylated calls and coverage, split by tabs"
    fields = row.split("\t")
    if len(fields) < 6:
        return InputError(f"{row[:80]!r} has fewer than six columns", layout, path, line)
    position = whole_number(fields[1], "position", path, line)
    if fields[2] not in {"+", "-"}:
        return InputError(f"the strand {fields[2]!r} is neither + nor -", layout, path, line)
    if fields[3].upper() not in CONTEXTS:
        remedy = "Give the C and the two bases after it, with at most one base before it"
        return InputError(f"{fields[3]!r} is not a context", remedy, path, line)
    methylated = whole_number(fields[4], "methylated count", path, line)
    if methylated > (coverage := whole_number(fields[5], "coverage", path, line)):
        return InputError(f"{methylated} methylated calls exceed the coverage of {coverage}", layout, path, line)
    if position == 0:
        return InputError("the position is 0", "Count positions from 1", path, line)
    if position <= previous:
        return _unsorted(f"the position {position} comes after {previous}", path, line)
    if position > limit:
        return past_the_end(fields[0], position, limit, path, line)
    return InputError(f"{row[:80]!r} has stray spaces", layout, path, line)


def _unsorted(problem: str, path: Path, line: int) -> InputError:
    return InputError(problem, "Sort the file (sort -k1,1 -k2,2n), with one row for each cytosine", path, line)
