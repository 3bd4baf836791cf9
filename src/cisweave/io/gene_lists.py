"""Gene sets in GMT format, and sheets of marker genes."""

from pathlib import Path

import pandas as pd

from cisweave.core.errors import InputError
from cisweave.io.files import lines
from cisweave.io.tables import read_sheet


def read_gmt(path: Path) -> dict[str, list[str]]:
    """Read each line's name, skip its description, and take its genes, less any weight after a comma."""
    sets: dict[str, list[str]] = {}
    for number, line in lines(path):
        name, *fields = (field.strip() for field in line.split("\t"))
        if len(fields) < 2:
            problem = f"{line[:80]!r} has fewer than three columns"
            raise InputError(problem, "Give a name, a description and genes, split by tabs", path, number)
        if name in sets:
            raise InputError(f"the set {name!r} stands twice", "Rename one", path, number)
        sets[name] = [gene.partition(",")[0] for gene in fields[1:] if gene]
    if not sets:
        raise InputError("has no gene sets", "Check that it is the right file", path)
    return sets


def read_markers(path: Path) -> pd.DataFrame:
    """Read cell_type and gene. A row may list several genes, split by commas or spaces."""
    sheet = read_sheet(path, ["cell_type", "gene"])[["cell_type", "gene"]]
    return sheet.assign(gene=sheet["gene"].str.findall(r"[^\s,;]+")).explode("gene").dropna().astype(str)
