"""Fragment files, as Cell Ranger ATAC writes them: chromosome, start, end, barcode, and any further columns."""

from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

import pandas as pd
import pyarrow as pa
import pyarrow.csv

from cisweave.core.errors import InputError
from cisweave.io.bed import interval
from cisweave.io.files import chunks

_TEXT = pa.dictionary(pa.int32(), pa.string())
_TYPES = {"chrom": _TEXT, "start": pa.int32(), "end": pa.int32(), "barcode": _TEXT}


def read_fragments(path: Path, *, chunk_size: int = 1 << 24) -> Iterator[pd.DataFrame]:
    """Give tables of chrom, start, end and barcode, in the file's order, whatever that is."""
    line, names = 1, None
    for whole in chunks(path, chunk_size):
        start = 0
        while whole.startswith((b"#", b"\n", b"\r\n"), start):
            start, line = whole.index(b"\n", start) + 1, line + 1
        if chunk := whole[start:]:
            names = names or [*_TYPES, *map(str, range(chunk.count(b"\t", 0, chunk.index(b"\n")) - 3))]
            yield _parse(chunk, names, path, line)
            line += chunk.count(b"\n")
    if names is None:
        raise InputError("has no fragments", "Check that it is the right file", path)


def _parse(chunk: bytes, names: list[str], path: Path, line: int) -> pd.DataFrame:
    try:
        fragments = pyarrow.csv.read_csv(
            pa.BufferReader(chunk),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=len(chunk)),
            pyarrow.csv.ParseOptions(delimiter="\t", quote_char=False),
            pyarrow.csv.ConvertOptions(column_types=_TYPES, include_columns=list(_TYPES), null_values=[]),
        ).to_pandas(use_threads=False)
    except pa.ArrowInvalid:
        _explain(chunk, len(names), path, line)
    if not ((fragments["start"] >= 0) & (fragments["start"] < fragments["end"])).all():
        _explain(chunk, len(names), path, line)
    return fragments


def _explain(chunk: bytes, columns: int, path: Path, first_line: int) -> NoReturn:
    remedy = "Give chromosome, start, end and barcode, split by tabs, with as many columns on every line"
    for number, line in enumerate(chunk.decode(errors="replace").splitlines(), first_line):
        if line and len(fields := line.split("\t")) != columns:
            raise InputError(f"{line[:80]!r} has {len(fields)} columns, not {columns}", remedy, path, number)
        if line:
            interval(fields, path, number)
    raise InputError("is not text", remedy, path, first_line)
