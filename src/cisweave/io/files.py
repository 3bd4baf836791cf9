"""Opening files, plain or compressed, and writing them whole or not at all."""

import codecs
import gzip
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from isal import isal_zlib
from xopen import xopen

from cisweave.core.errors import InputError
from cisweave.io import bgzf

CHUNK = 1 << 19  # bytes; small enough to be parsed while still in the cache
LONGEST_LINE = 1 << 20


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    """Open a file for its uncompressed bytes. A missing, cut or corrupt file is an input error."""
    try:
        with xopen(path, "rb", threads=0) as stream:
            if bgzf.is_cut(path):
                raise EOFError("its BGZF end-of-file block is missing")
            yield stream
    except FileNotFoundError:
        raise InputError("there is no such file", "Check the path", path) from None
    except UnicodeDecodeError as error:
        value = error.object[max(error.start - 20, 0) : error.end + 20]
        raise InputError(f"{value!r} is not UTF-8 text", "Save the file as UTF-8", path) from None
    except (OSError, EOFError, zlib.error, isal_zlib.error) as error:  # type: ignore[misc]
        raise InputError(f"cannot be read ({error})", "Copy or download it again", path) from None


def lines(path: Path) -> Iterator[tuple[int, str]]:
    """Give each line that is not blank with its number, less its line end."""
    with reading(path) as stream, io.TextIOWrapper(stream, "utf-8-sig") as text:
        for number, line in enumerate(text, 1):
            if not line.isspace():
                yield number, line.rstrip("\n")


def chunks(path: Path, size: int = CHUNK) -> Iterator[bytes]:
    """Give a file in pieces of whole lines, each ending in a newline."""
    with reading(path) as stream:
        chunk = stream.read(size).removeprefix(codecs.BOM_UTF8)
        while chunk:
            rest = stream.readline(LONGEST_LINE)
            if len(rest) == LONGEST_LINE:
                raise InputError("has a line of over 1 MB", "Check that it is the right file", path)
            yield chunk + rest if (rest or chunk).endswith(b"\n") else chunk + rest + b"\n"
            chunk = stream.read(size)


def broken_line(path: Path) -> int | None:
    """Give the number of the line on which a gzip file breaks off, or None if nothing of it can be read."""
    line = None
    with suppress(OSError, EOFError, zlib.error), gzip.open(path) as stream:
        while text := stream.read1(CHUNK):
            line = (line or 1) + text.count(b"\n")
    return line


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """Give a temporary path, which takes the real one's place only if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        yield temporary
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def write_text(text: str, path: Path) -> None:
    """Write a small text file."""
    with writing(path) as temporary:
        temporary.write_text(text, "utf-8")


def bare_name(path: Path) -> str:
    """Give a file's name without the suffixes of its format."""
    name = path.name
    for suffix in (".gz", ".tsv", ".txt", ".allc", ".cov", ".bed", ".narrowPeak", ".fa", ".fasta", ".sumstats"):
        name = name.removesuffix(suffix)
    return name
