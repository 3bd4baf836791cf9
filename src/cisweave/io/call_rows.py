"""The rows of methylation files: how each layout is parsed, and what is wrong with a row that cannot be.

ALLC      chromosome, 1-based position, strand, context, methylated calls, coverage and a flag
COVERAGE  Bismark's: chromosome, position, end, percentage, methylated and unmethylated calls
REPORT    Bismark's: chromosome, position, strand, methylated and unmethylated calls, class and context
"""

from pathlib import Path

import numpy as np
from numpy import uint64

from cisweave.core.cytosines import CONTEXTS, LETTERS
from cisweave.core.errors import InputError
from cisweave.core.kernel import bare_kernel, inlined
from cisweave.io.bed import LONGEST_CHROMOSOME, past_the_end, whole_number
from cisweave.io.digits import NEWLINE, ONE, RETURN, TAB, integer

ALLC, COVERAGE, REPORT = range(3)
SHORTEST_ROW = len("1\t1\t1\t\t0\t1\n")

_PLUS, _MINUS = b"+-"
_IS_STRAND = np.isin(np.arange(256), [_PLUS, _MINUS])
_ENDS_FIELD = np.isin(np.arange(256), [TAB, NEWLINE, RETURN])
_ANY_CG = CONTEXTS.index("CGN")

# Ambiguous bases count as N, and what is no letter as -1.
_LETTER = np.full(256, -1, np.int8)
for _letter in "ACGTHNRYSWKMBDV":
    _LETTER[[ord(_letter), ord(_letter.lower())]] = LETTERS.index(_letter if _letter in LETTERS else "N")


def layout_of(row: bytes) -> int:
    """Tell a file's layout from its first row."""
    fields = [*row.split(b"\t"), b"", b"", b""]
    return COVERAGE if fields[2].isdigit() else REPORT if fields[3].isdigit() else ALLC


@bare_kernel
def parse(
    text: np.ndarray, at: uint64, layout: int, prefix: np.ndarray, previous: int, limit: int, sites: np.ndarray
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
        if layout == COVERAGE:
            context, methylated, coverage, end = _coverage_fields(text, end + ONE, position)
        elif not _IS_STRAND[strand] or text[end + uint64(2)] != TAB:
            break
        elif layout == ALLC:
            context, methylated, coverage, end = _allc_fields(text, end + uint64(3))
        else:
            context, methylated, coverage, end = _report_fields(text, end + uint64(3))
        if context < 0 or not 0 <= methylated <= coverage <= LONGEST_CHROMOSOME or not _ENDS_FIELD[text[end]]:
            break
        while text[end] != NEWLINE:
            end += ONE
        site = sites[count]
        site["position"], site["minus"], site["context"] = position - 1, strand == _MINUS, context
        site["methylated"], site["coverage"] = methylated, coverage
        at, count, previous = end + ONE, count + 1, position
    return at, count


# These give a row's context or -1, its methylated calls and coverage, and where its last field ends.
@inlined
def _allc_fields(text: np.ndarray, at: uint64) -> tuple[int, int, int, uint64]:
    context, end = _context(text, at)
    if text[end] != TAB:
        return -1, 0, 0, end
    methylated, coverage, end = _two_integers(text, end + ONE)
    return context, methylated, coverage, end


@inlined
def _coverage_fields(text: np.ndarray, at: uint64, position: int) -> tuple[int, int, int, uint64]:
    last, end = integer(text, at)
    end = _field_after(text, end)
    if not position <= last <= position + 1 or text[end] != TAB:
        return -1, 0, 0, end
    methylated, unmethylated, end = _two_integers(text, end + ONE)
    return _ANY_CG, methylated, methylated + unmethylated, end


@inlined
def _report_fields(text: np.ndarray, at: uint64) -> tuple[int, int, int, uint64]:
    methylated, unmethylated, end = _two_integers(text, at)
    end = _field_after(text, end)
    if text[end] != TAB:
        return -1, 0, 0, end
    context, end = _context(text, end + ONE)
    return context, methylated, methylated + unmethylated, end


@inlined
def _two_integers(text: np.ndarray, at: uint64) -> tuple[int, int, uint64]:
    first, end = integer(text, at)
    if text[end] != TAB:
        return -1, -1, end
    second, end = integer(text, end + ONE)
    return (first if second >= 0 else -1), second, end


@inlined
def _field_after(text: np.ndarray, tab: uint64) -> uint64:
    """Skip a tab and the field after it."""
    end = tab + uint64(text[tab] == TAB)
    while end > tab and not _ENDS_FIELD[text[end]]:
        end += ONE
    return end


@inlined
def _begins_with(text: np.ndarray, at: uint64, prefix: np.ndarray) -> bool:
    same, length = uint64(0), uint64(len(prefix))
    while same < length and text[at + same] == prefix[same]:
        same += ONE
    return bool(same == length)


@inlined
def _context(text: np.ndarray, at: uint64) -> tuple[int, uint64]:
    """Read three or four letters. Give their index in CONTEXTS, or -1, and where they end."""
    end = at
    while _LETTER[text[end]] >= 0:
        end += ONE
    if not 3 <= end - at <= 4 or _LETTER[text[end - uint64(3)]] != 1:
        return -1, end
    upstream = _LETTER[text[at]] + 1 if end - at == 4 else 0
    return (upstream * 6 + _LETTER[text[end - uint64(2)]]) * 6 + _LETTER[text[end - ONE]], end


_FIELDS = {
    ALLC: ["chromosome", "position", "strand", "context", "methylated count", "coverage"],
    COVERAGE: ["chromosome", "position", "end", "percentage", "methylated count", "unmethylated count"],
    REPORT: ["chromosome", "position", "strand", "methylated count", "unmethylated count", "class", "context"],
}


def explain(row: str, layout: int, previous: int, limit: int, path: Path, line: int) -> InputError:
    """Say why `parse` refused a row."""
    names = _FIELDS[layout]
    remedy, fields = f"Give {', '.join(names)}, split by tabs", dict(zip(names, row.split("\t"), strict=False))
    if len(fields) < len(names):
        return InputError(f"{row[:80]!r} has fewer than {len(names)} columns", remedy, path, line)
    if fields.get("strand", "+") not in {"+", "-"}:
        return InputError(f"the strand {fields['strand']!r} is neither + nor -", remedy, path, line)
    if fields.get("context", "CGN").upper() not in CONTEXTS:
        remedy = "Give the C and the two bases after it, with at most one base before it"
        return InputError(f"{fields['context']!r} is not a context", remedy, path, line)
    counted = [name for name in names if name.endswith(("position", "end", "count", "coverage"))]
    numbers = {name: whole_number(fields[name], name, path, line) for name in counted}
    position, methylated = numbers["position"], numbers["methylated count"]
    if methylated > (coverage := numbers.get("coverage", methylated)):
        return InputError(f"{methylated} methylated calls exceed the coverage of {coverage}", remedy, path, line)
    if numbers.get("end", position) - position not in {0, 1}:
        return InputError(f"{position} to {numbers['end']} is no single cytosine or CpG", remedy, path, line)
    if position == 0:
        return InputError("the position is 0", "Count positions from 1", path, line)
    if position <= previous:
        return unsorted(f"the position {position} comes after {previous}", path, line)
    if position > limit:
        return past_the_end(fields["chromosome"], position, limit, path, line)
    return InputError(f"{row[:80]!r} has stray spaces, or too many calls", remedy, path, line)


def unsorted(problem: str, path: Path, line: int) -> InputError:
    """Describe a row that is out of order."""
    return InputError(problem, "Sort the file (sort -k1,1 -k2,2n), with one row for each cytosine", path, line)
