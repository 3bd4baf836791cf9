"""Motif matrices, in MEME's minimal format or TRANSFAC's."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

import numpy as np

from cisweave.core.dna import Motif
from cisweave.core.errors import InputError
from cisweave.io.files import lines

WIDEST_MOTIF = 100
_DEFAULT_SITES = 20  # what the MEME suite assumes of a matrix that does not say

Block = list[tuple[int, str]]  # one motif's lines, with their numbers


def read_motifs(paths: Iterable[Path]) -> list[Motif]:
    """Read the motifs of some files. An id that stands again, as in Yin et al.'s files, gets `.2`, `.3`, ..."""
    motifs, seen = [], Counter[str]()
    for motif in (motif for path in paths for motif in _read(path)):
        key = motif.id
        while seen[key]:
            seen[motif.id] += 1
            key = f"{motif.id}.{seen[motif.id]}"
        seen[key] = 1
        motifs.append(motif._replace(id=key))
    return motifs


def _read(path: Path) -> list[Motif]:
    numbered = [(number, line.strip()) for number, line in lines(path)]
    if starts := [at for at, (_, line) in enumerate(numbered) if line.startswith("MOTIF")]:
        return [_meme(numbered[start:end], path) for start, end in zip(starts, [*starts[1:], None], strict=True)]
    if not (motifs := list(_transfac(numbered, path))):
        problem = "has no line that begins with MOTIF or P0"
        raise InputError(problem, "Give motifs in MEME or TRANSFAC format", path)
    return motifs


def _transfac(numbered: Block, path: Path) -> Iterator[Motif]:
    """Read count matrices. Columns may differ in their sums, whose median is taken for the number of sites."""
    for block in (list(block) for is_end, block in groupby(numbered, lambda row: row[1] == "//") if not is_end):
        fields = {line[:2]: line[2:].split() for _, line in block}
        if (header := fields.get("P0", fields.get("PO"))) is None:
            continue
        names = [fields[key][0] for key in ("AC", "ID", "NA") if fields.get(key)]
        rows = [(number, " ".join(line.split()[1:5])) for number, line in block if line[0].isdigit()]
        positions = [line.split()[0].lstrip("0") for _, line in block if line[0].isdigit()]
        is_whole = positions == [str(at + 1) for at in range(len(rows))] and 0 < len(rows) <= WIDEST_MOTIF
        if not (names and is_whole and header[:4] == list("ACGT")) or block[-1] == numbered[-1]:
            remedy = f"Give AC or ID, then P0 A C G T, up to {WIDEST_MOTIF} numbered rows, and a closing //"
            raise InputError(f"the matrix at {block[0][1]!r} is not whole", remedy, path, block[0][0])
        counts = np.array([_four(line, path, number, are_counts=True) for number, line in rows])
        totals = counts.sum(1, keepdims=True)
        sites = float(np.median(totals))
        yield Motif(names[0], names[-1], counts / totals, sites if sites >= 2 else _DEFAULT_SITES)


def _meme(block: Block, path: Path) -> Motif:
    (first, title), remedy = block[0], "Follow MEME's minimal format"
    names = title.split()[1:3]
    header = next((at for at, (_, line) in enumerate(block) if line.startswith("letter-probability")), None)
    if not names or header is None:
        raise InputError(f"{title!r} lacks an id or a letter-probability matrix", remedy, path, first)
    stated = dict(re.findall(r"(\w+)\s*=\s*(\d+(?:\.\d+)?(?:e\+?\d+)?)", block[header][1]))
    rows = []
    for number, line in block[header + 1 :]:
        if line[0] not in "0123456789.":
            break
        rows.append((row := _four(line, path, number)) / row.sum())
    if len(rows) != float(stated.get("w", len(rows))) or not 0 < len(rows) <= WIDEST_MOTIF:
        problem = f"{title!r} has {len(rows)} rows for a width of {stated.get('w', 'unknown')}"
        raise InputError(problem, f"Give a row for each column, {WIDEST_MOTIF} at most", path, first)
    return Motif(names[0], names[-1], np.array(rows), float(stated.get("nsites", 0)) or _DEFAULT_SITES)


def _four(line: str, path: Path, number: int, *, are_counts: bool = False) -> np.ndarray:
    try:
        row = np.array(line.split(), float)
    except ValueError:
        row = np.zeros(0)
    if len(row) != 4 or row.min() < 0 or not (0 < row.sum() < np.inf if are_counts else abs(row.sum() - 1) < 0.05):
        what, total = ("counts", "more than 0") if are_counts else ("probabilities", "1")
        raise InputError(f"{line[:80]!r} is not four {what}", f"Give A, C, G, T, summing to {total}", path, number)
    return row
