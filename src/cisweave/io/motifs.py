"""Motif matrices in a MEME file, and the table of methyl-SELEX calls."""

import re
from pathlib import Path

import numpy as np

from cisweave.core.dna import Motif
from cisweave.core.errors import InputError
from cisweave.io.files import lines
from cisweave.io.tables import read_sheet

WIDEST_MOTIF = 100
_DEFAULT_SITES = 20  # what the MEME suite assumes of a matrix that does not say


def read_meme(path: Path) -> list[Motif]:
    """Read the letter-probability matrices of a file in MEME's minimal format."""
    blocks: list[list[tuple[int, str]]] = [[]]
    for number, line in lines(path):
        if line.lstrip().startswith("MOTIF"):
            blocks.append([])
        blocks[-1].append((number, line.strip()))
    motifs: dict[str, Motif] = {}
    for block in blocks[1:]:
        motif = _motif(block, path)
        if motifs.setdefault(motif.id, motif) is not motif:
            raise InputError(f"the motif id {motif.id!r} stands twice", "Give each its own", path, block[0][0])
    if not motifs:
        raise InputError("has no line that begins with MOTIF", "Give motifs in MEME format", path)
    return list(motifs.values())


def read_selex_calls(path: Path) -> dict[str, str]:
    """Read each factor's call, such as MethylPlus or MethylMinus, under its name in capitals."""
    sheet = read_sheet(path, ["tf", "call"], key="tf")
    return dict(zip(sheet["tf"].str.upper(), sheet["call"], strict=True))


def _motif(block: list[tuple[int, str]], path: Path) -> Motif:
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
        rows.append(_probabilities(line, path, number))
    if len(rows) != float(stated.get("w", len(rows))) or not 0 < len(rows) <= WIDEST_MOTIF:
        problem = f"{title!r} has {len(rows)} rows for a width of {stated.get('w', 'unknown')}"
        raise InputError(problem, f"Give a row for each column, {WIDEST_MOTIF} at most", path, first)
    return Motif(names[0], names[-1], np.array(rows), float(stated.get("nsites", 0)) or _DEFAULT_SITES)


def _probabilities(line: str, path: Path, number: int) -> np.ndarray:
    try:
        row = np.array(line.split(), float)
    except ValueError:
        row = np.zeros(0)
    if len(row) != 4 or row.min() < 0 or not abs(row.sum() - 1) < 0.05:
        raise InputError(f"{line[:80]!r} is not four probabilities", "Give A, C, G, T, summing to 1", path, number)
    return row / row.sum()
