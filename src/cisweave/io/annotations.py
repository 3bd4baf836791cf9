"""ldsc's files with a row for each SNP of a panel: annotations (.annot.gz) and allele frequencies (.frq)."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from xopen import xopen

from cisweave.core.errors import InputError, examples
from cisweave.io.columns import NUMBER, Columns
from cisweave.io.files import writing

ANNOTATIONS, FREQUENCIES = ".annot.gz", (".frq", ".frq.gz")
_ROWS = 1 << 14  # written at once


def read_annotations(path: Path, *, exact: bool = True) -> pd.DataFrame:
    """Read a full or a thin file, less its CHR, BP, SNP and CM. Unless `exact`, values have single precision."""
    table = Columns(path)
    names = [name for name in table.names if name not in {"CHR", "BP", "SNP", "CM"}]
    if not names or len(set(names)) < len(names):
        raise InputError(f"has the columns {examples(table.names, 8)}", "Give one for each annotation", path, 1)
    return table.read(dict.fromkeys(names, NUMBER if exact else pa.float32()))


def write_annotations(marks: pd.DataFrame, path: Path) -> None:
    """Write a thin file of annotations that are true or false."""
    values, text = marks.to_numpy(bool), np.full((_ROWS, 2 * marks.shape[1]), ord("\t"), np.uint8)
    text[:, -1] = ord("\n")
    with writing(path) as temporary, xopen(temporary, "wb", compresslevel=1, threads=0) as out:
        out.write(("\t".join(marks) + "\n").encode())
        for start in range(0, len(values), _ROWS):
            rows = values[start : start + _ROWS]
            text[: len(rows), ::2] = rows + np.uint8(ord("0"))
            out.write(text[: len(rows)].tobytes())


def read_frequencies(stem: str) -> np.ndarray:
    """Read a stem's .frq or .frq.gz. A SNP that nobody was typed for has NaN."""
    plain, packed = (Path(stem + suffix) for suffix in FREQUENCIES)
    table = Columns(packed if packed.exists() else plain)
    if not (name := next((name for name in ("FRQ", "MAF") if name in table.names), None)):
        problem = f"has the columns {examples(table.names, 8)}"
        raise InputError(problem, "Give frequencies under FRQ or MAF, as `plink --freq` does", table.path, 1)
    pieces = table.pieces({table.names[0]: pa.string(), name: NUMBER})  # with a filled column, so that no row is lost
    return np.concatenate([piece[name] for piece in pieces])
