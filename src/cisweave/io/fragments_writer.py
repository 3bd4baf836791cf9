"""Writes fragment files, compressed with BGZF."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.csv

from cisweave.core.errors import InputError
from cisweave.core.fragments import Fragments
from cisweave.io.bgzf import bgzf_writer
from cisweave.io.files import writing


@contextmanager
def fragments_writer(path: Path) -> Iterator[Callable[[Fragments], None]]:
    """Give a function that adds fragments to a file."""
    with writing(path) as temporary, bgzf_writer(temporary) as write:
        yield lambda fragments: write(_text(fragments))


def _text(fragments: Fragments) -> bytes:
    columns = [_named(fragments.chrom, fragments.chromosomes), fragments.start, fragments.end]
    columns += [_named(fragments.barcode, fragments.barcodes), fragments.reads]
    text = pa.BufferOutputStream()
    style = pyarrow.csv.WriteOptions(include_header=False, delimiter="\t", quoting_style="none")
    try:
        pyarrow.csv.write_csv(pa.table(columns, list(Fragments._fields[:5])), text, style)
    except pa.ArrowInvalid as error:
        name = str(error).rpartition("Invalid value: ")[2]
        raise InputError(f"the name {name!r} holds a tab or a double quote", "Rename it") from None
    return text.getvalue().to_pybytes()


def _named(numbers: object, names: list[str]) -> pa.Array:
    coded = pa.array(numbers).dictionary_encode()
    return pa.array([names[number] for number in coded.dictionary.to_pylist()], pa.string()).take(coded.indices)
