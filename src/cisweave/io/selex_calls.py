"""Each factor's methyl-SELEX class: a plain table, Table S3 of Yin et al. 2017, or the Taipale lab's of motifs."""

import re
from collections import defaultdict
from pathlib import Path

from cisweave.core.errors import InputError
from cisweave.io.tables import read_rows

_HEADERS = [("tf", "call"), ("tf name", "call"), ("symbol", "final suggestion")]
_CLASSES = {"MethylPlus": r"met?hyl.?plus", "MethylMinus": r"met?hyl.?minus", "Little effect": r"little.?effect"}


def read_selex_calls(path: Path) -> dict[str, str]:
    """Give MethylPlus, MethylMinus, Little effect, Multiple or Inconclusive, under each factor's name in capitals.

    A factor may have several rows. Table S3 has a legend above its header, sections that each begin with a title, and
    a misspelt call. Its section of replicates is left out, as are its rows with no name, which are of second motifs.
    """
    said: dict[str, str] = defaultdict(str)
    columns = None
    for row in read_rows(path)[0].values():
        header = [field.lower() for field in row]
        if names := next((names for names in _HEADERS if set(names) <= set(header)), None):
            columns = [header.index(name) for name in names]
        elif header[0].startswith("section "):
            columns = None
        elif columns:
            name, call = ([*row, *[""] * max(columns)][column] for column in columns)
            if factor := name.upper().rstrip("*"):
                said[factor] += f" {call}"
    if not said:
        raise InputError(
            "has no rows under the columns tf and call", "Give those, or Yin et al.'s Table S3 as CSV", path
        )
    return {factor: _class(text) for factor, text in said.items()}


def _class(text: str) -> str:
    found = [name for name, pattern in _CLASSES.items() if re.search(pattern, text, re.IGNORECASE)]
    return "Multiple" if len(found) > 1 or "multiple" in text.lower() else found[0] if found else "Inconclusive"
