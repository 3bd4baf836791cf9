"""cisweave's own tables, with millions of rows."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd
import pyarrow.csv
from xopen import xopen

from cisweave.core.errors import InputError
from cisweave.io.files import reading, writing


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


def write_columns(pieces: Iterable[pd.DataFrame], path: Path, *, header: bool = True) -> None:
    """Write pieces of one table as a TSV, compressed if the name says so. Its text must need no quotes."""
    with writing(path) as temporary, xopen(temporary, "wb", compresslevel=1, threads=0) as out:
        for number, piece in enumerate(pieces):
            style = pyarrow.csv.WriteOptions(
                include_header=header and number == 0, delimiter="\t", quoting_style="none", quoting_header="none"
            )
            pyarrow.csv.write_csv(pyarrow.Table.from_pandas(piece, preserve_index=False, nthreads=1), out, style)
