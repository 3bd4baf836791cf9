"""Tables that programs write, with millions of rows."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.csv
from xopen import xopen

from cisweave.core.errors import InputError
from cisweave.io.files import lines, reading, writing


def read_columns(path: Path, *, names: list[str] | None = None, **choices: Any) -> pd.DataFrame:
    """Read columns split by tabs, commas or spaces, indexed by line number. Without `names` there is a header.

    Further keywords go to `pandas.read_csv`.
    """
    number, first = next(((number, line) for number, line in lines(path) if not line.startswith("##")), (0, ""))
    if not first:
        raise InputError("is empty", "Check that it is the right file", path)
    separator = "\t" if "\t" in first else r"\s+" if " " in first.replace(", ", ",") else ","
    with reading(path) as stream:
        try:
            table = pd.read_csv(
                stream,
                sep=separator,
                names=names,
                skiprows=number - 1,
                index_col=False,
                skip_blank_lines=False,
                skipinitialspace=True,
                low_memory=False,
                **choices,
            )
        except pd.errors.ParserError as error:
            problem = str(error).split("error: ")[-1].strip()
            raise InputError(problem, "Give every line the same columns", path) from None
    table.index += number + (names is None)
    return table.dropna(how="all")


def read_results(path: Path, text: Sequence[str], numeric: Sequence[str] = ()) -> pd.DataFrame:
    """Read some columns of a table that cisweave wrote. Text stays as it is, and an empty number is NaN."""
    types = dict.fromkeys(text, pyarrow.string()) | dict.fromkeys(numeric, pyarrow.float64())
    choices = pyarrow.csv.ConvertOptions(column_types=types, include_columns=list(types), null_values=[""])
    with reading(path) as stream:
        try:
            style, serial = pyarrow.csv.ParseOptions(delimiter="\t"), pyarrow.csv.ReadOptions(use_threads=False)
            return pyarrow.csv.read_csv(stream, serial, style, choices).to_pandas(use_threads=False)
        except (pyarrow.ArrowInvalid, pyarrow.ArrowKeyError) as error:
            raise InputError(str(error), "Give the table as cisweave wrote it", path) from None


def numbers(column: pd.Series, path: Path, *, allow_missing: bool = False) -> pd.Series:
    """Check that a column, indexed by line number, holds finite numbers."""
    values = pd.to_numeric(column, errors="coerce")
    for line, value in column[values.isna() & column.notna() if allow_missing else ~np.isfinite(values)].items():
        shown = "missing" if pd.isna(value) else f"{str(value)[:80]!r}, not a number"
        raise InputError(f"{column.name} is {shown}", "Check the file's columns", path, line)
    return values


def write_columns(pieces: Iterable[pd.DataFrame], path: Path, *, header: bool = True) -> None:
    """Write pieces of one table as a TSV, compressed if the name says so. Its text must need no quotes."""
    with writing(path) as temporary, xopen(temporary, "wb", compresslevel=1, threads=0) as out:
        for number, piece in enumerate(pieces):
            style = pyarrow.csv.WriteOptions(
                include_header=header and number == 0, delimiter="\t", quoting_style="none", quoting_header="none"
            )
            pyarrow.csv.write_csv(pyarrow.Table.from_pandas(piece, preserve_index=False, nthreads=1), out, style)
