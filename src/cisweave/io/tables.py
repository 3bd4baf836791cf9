"""Sheets that people type, and the tidy tables that cisweave writes."""

import csv
from collections.abc import Sequence
from pathlib import Path

import pandas as pd
from xopen import xopen

from cisweave.core.errors import InputError, examples
from cisweave.io.files import lines, writing


def read_sheet(path: Path, required: Sequence[str] = (), *, key: str | None = None) -> pd.DataFrame:
    """Read a table with a header, split by tabs, commas or semicolons.

    Every value stays text, and the index is the line number. Column names are put in lower case. Each
    required column must be filled in on every row, and no two rows may share a value of the key column.
    """
    rows, delimiter = read_rows(path)
    if not rows:
        raise InputError("is empty", f"Give it a header with the columns {', '.join(required)}", path)
    header_line = next(iter(rows))
    header = [name.lower() for name in rows.pop(header_line)]
    _check_header(header, required, path, header_line)
    rows = {number: row for number, row in rows.items() if any(row)}
    for number, row in rows.items():
        if any(row[len(header) :]):
            problem = f"{delimiter.join(row)!r} has {len(row)} fields, and the header has {len(header)}"
            raise InputError(problem, f"Put values that hold {delimiter!r} in double quotes", path, number)
    filled = [(row + [""] * len(header))[: len(header)] for row in rows.values()]
    sheet = pd.DataFrame(filled, list(rows), header, dtype=str).drop(columns="", errors="ignore")
    for column in required:
        for number in sheet.index[sheet[column] == ""]:
            raise InputError(f"the column {column!r} is empty", "Fill it in, or remove the row", path, number)
    if key:
        require_unique(sheet[key], path)
    return sheet


def read_rows(path: Path) -> tuple[dict[int, list[str]], str]:
    """Give each line's fields under its number, and the delimiter, which the first line tells."""
    numbered = dict(lines(path))
    first = next(iter(numbered.values()), "")
    delimiter = "\t" if "\t" in first else max(",;", key=first.count)
    return {number: _fields(line, delimiter, path, number) for number, line in numbered.items()}, delimiter


def require_unique(column: pd.Series, path: Path, what: str = "") -> None:
    """Refuse a value that stands twice in a column that is indexed by line."""
    for number, value in column[column.duplicated()].items():
        problem = f"the {what or column.name} {value!r} is on line {column.index[column == value][0]} too"
        raise InputError(problem, "List each once", path, number)


def write_table(table: pd.DataFrame, path: Path, *, header: bool = True) -> None:
    """Write a TSV, compressed if the name says so. A missing value is an empty field."""
    with writing(path) as temporary, xopen(temporary, "wt", threads=0, encoding="utf-8") as out:
        table.to_csv(out, sep="\t", index=False, header=header, float_format="%.6g", lineterminator="\n")


def gather_tables(paths: Sequence[Path], *, by: str) -> pd.DataFrame:
    """Join tables that cisweave wrote, with the lowest values of one column first and its blanks last."""
    table = pd.concat([read_sheet(path) for path in sorted(paths)], ignore_index=True)
    return table.sort_values(by, key=lambda column: pd.to_numeric(column, errors="coerce"), kind="stable")


def _fields(line: str, delimiter: str, path: Path, number: int) -> list[str]:
    try:
        fields = next(csv.reader([f"{line}\n"], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"is no row of a table ({error})", "Save it as CSV or TSV", path, number) from None
    if fields[-1].endswith("\n"):
        raise InputError(f"{line[:80]!r} ends within quotes", "Keep each row on one line", path, number)
    return [field.strip() for field in fields]


def _check_header(header: list[str], required: Sequence[str], path: Path, line: int) -> None:
    if missing := [name for name in required if name not in header]:
        problem = f"the header ({examples(header, 8)}) lacks {examples(missing)}"
        raise InputError(problem, f"Name the columns {', '.join(required)} on the first line", path, line)
    if repeated := [name for name in header if name and header.count(name) > 1]:
        raise InputError(f"the column {repeated[0]!r} stands twice", "Rename one", path, line)
