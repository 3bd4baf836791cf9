"""Tables that other programs write, with millions of rows, split by tabs, commas, semicolons or runs of spaces."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from cisweave.core.errors import InputError
from cisweave.io.files import chunks, lines

#: Types of column. A label is text with few values.
TEXT, LABEL, NUMBER = pa.string(), pa.dictionary(pa.int32(), pa.string()), pa.float64()
MISSING = ["", ".", "NA", "#NA", "N/A", "#N/A", "NaN", "nan", "-nan", "NULL", "null", "None"]

_PIECE = 1 << 23  # bytes
_TO_SPACES = bytes.maketrans(b"\t\r", b"  ")


class Columns:
    """A table's `names`, and the `comments` above them. If given `names`, it has no header."""

    def __init__(self, path: Path, names: Sequence[str] | None = None) -> None:
        self.path, self.comments, numbered = path, [], lines(path)
        self._skipped, first = next(numbered, (0, ""))
        while first.startswith(("##", "# ")):
            self.comments.append(first)
            self._skipped, first = next(numbered, (0, ""))
        if not first:
            raise InputError("is empty", "Check that it is the right file", path)
        top = [first, *(line for _, line in islice(numbered, 1))]
        self._separator = next((mark for mark in "\t,;" if all(mark in line for line in top)), " ")
        header = " ".join(first.split()) if self._separator == " " else first
        self.names = list(names or map(str.strip, next(csv.reader([header], delimiter=self._separator))))
        self._skipped -= bool(names)

    def read(self, types: Mapping[str, pa.DataType]) -> pd.DataFrame:
        """Read some columns, indexed by line number. Their numbers must all be there, and finite."""
        table = pd.concat(self.pieces(types))
        for name, kind in types.items():
            if kind != TEXT:
                finite(table[name], self.path)
        return table

    def pieces(self, types: Mapping[str, pa.DataType]) -> Iterator[pd.DataFrame]:
        """Give some columns piece by piece, indexed by line number. Values may be missing."""
        places = {str(self.names.index(name)): kind for name, kind in types.items()}
        numbered = list(map(str, range(len(self.names))))  # a header may repeat a name
        reading = pyarrow.csv.ReadOptions(use_threads=False, block_size=2 * _PIECE, column_names=numbered)
        parsing = pyarrow.csv.ParseOptions(delimiter=self._separator, ignore_empty_lines=False)
        converting = pyarrow.csv.ConvertOptions(
            column_types=places, include_columns=list(places), null_values=MISSING, strings_can_be_null=True
        )
        line = self._skipped + 1
        for number, chunk in enumerate(chunks(self.path, _PIECE)):
            text = (chunk if number else chunk.split(b"\n", self._skipped)[-1]) or b"\n"
            source = pa.BufferReader(_single_spaced(text) if self._separator == " " else text)
            try:
                table = pyarrow.csv.read_csv(source, reading, parsing, converting).rename_columns(list(types))
            except pa.ArrowInvalid as error:
                raise self._explained(str(error), line) from None
            piece = table.to_pandas(use_threads=False, types_mapper={TEXT: pd.StringDtype("pyarrow")}.get)
            piece.index += line
            line += len(piece)
            yield piece.dropna(how="all") if all(column.null_count for column in table.columns) else piece

    def _explained(self, message: str, first_line: int) -> InputError:
        row = re.search(r"Row #(\d+): (.*)", message)
        problem, line = (row[2][:200], first_line + int(row[1]) - 1) if row else (message[:200], None)
        if value := re.search(r"column #(\d+).*invalid value ('.{0,80}')", message):
            problem = f"{self.names[int(value[1])]} is {value[2]}, not a number"
        return InputError(problem, "Check the file's columns", self.path, line)


def numbers(column: pd.Series, path: Path) -> pd.Series:
    """Read a column, indexed by line number, as numbers, of which some may be missing."""
    try:
        values = pa.array(column).cast(NUMBER).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        values = pd.to_numeric(column.astype(object), errors="coerce").to_numpy(float)
        for line, value in column[np.isnan(values) & column.notna()].items():
            problem = f"{column.name} is {value[:80]!r}, not a number"
            raise InputError(problem, "Check the file's columns", path, line) from None
    return pd.Series(values, column.index, name=column.name)


def finite(column: pd.Series, path: Path) -> pd.Series:
    """Refuse numbers, indexed by line number, of which one is missing or infinite."""
    for line in column.index[~np.isfinite(column.to_numpy())]:
        raise InputError(f"{column.name} is missing or infinite", "Check the file's columns", path, line)
    return column


def _single_spaced(chunk: bytes) -> np.ndarray:
    """Leave one space between the fields of a line, and none around them."""
    text = np.frombuffer(chunk.translate(_TO_SPACES), np.uint8)
    if (is_spare := (text == ord(" ")) & (np.roll(text, 1) <= ord(" "))).any():
        text = text[~is_spare]
    if (is_spare := (text == ord(" ")) & (np.roll(text, -1) == ord("\n"))).any():
        text = text[~is_spare]
    return text
