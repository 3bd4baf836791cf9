"""FASTA, read as a stream: plain or compressed, and with no need of an index or a writable folder."""

import string
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from cisweave.core.dna import encode
from cisweave.core.errors import InputError
from cisweave.io.files import CHUNK, reading

_SPACE = string.whitespace.encode()
_BASES = b"ACGTNRYSWKMBDHVXacgtnryswkmbdhvx"


def is_fasta(path: Path) -> bool:
    """Tell FASTA from a table."""
    with reading(path) as stream:
        return stream.read(64).lstrip().startswith(b">")


def read_fasta(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    """Give each record's name and codes, one record at a time."""
    if not is_fasta(path):
        raise InputError("does not begin with '>'", "Give a FASTA file", path, 1)
    line = 1
    for record in _records(path):
        header, _, body = record.partition(b"\n")
        if strange := body.translate(None, _BASES + _SPACE):
            line += 1 + body.count(b"\n", 0, body.index(strange[0]))
            raise InputError(f"{chr(strange[0])!r} is not a base", "Give DNA in IUPAC letters", path, line)
        if header.startswith(b">"):
            yield (b"".join(header[1:].split()[:1]).decode(errors="replace"), encode(body.translate(None, _SPACE)))
        line += record.count(b"\n")


def _records(path: Path) -> Iterator[bytes]:
    """Cut a file before each '>' that begins a line."""
    pieces = [b"\n"]
    with reading(path) as stream:
        while chunk := stream.read(CHUNK):
            start = 0
            at = chunk.find(b">")
            while at >= 0:
                if (chunk[at - 1 : at] if at else pieces[-1][-1:]) == b"\n":
                    yield b"".join([*pieces, chunk[start:at]]).removeprefix(b"\n")
                    pieces, start = [], at
                at = chunk.find(b">", at + 1)
            pieces.append(chunk[start:])
    yield b"".join(pieces)
