"""BGZF, the blocked gzip that tabix can index (SAM specification, section 4.1)."""

import os
import shutil
import struct
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import deflate

_HEADER = bytes.fromhex("1f8b08040000000000ff060042430200")
_END = _HEADER + bytes.fromhex("1b0003000000000000000000")
_BLOCK = 0xFF00


def write_bgzf(pieces: Iterable[bytes], path: Path) -> None:
    """Compress some bytes."""
    with bgzf_writer(path) as write:
        for piece in pieces:
            write(piece)


@contextmanager
def bgzf_writer(path: Path) -> Iterator[Callable[[bytes], None]]:
    """Give a function that compresses bytes into a file, favouring speed over size."""

    def write(piece: bytes) -> None:
        for start in range(0, len(piece), _BLOCK):
            block = memoryview(piece)[start : start + _BLOCK]
            packed = deflate.deflate_compress(block, 1)
            trailer = struct.pack("<II", deflate.crc32(block), len(block))
            out.write(_HEADER + struct.pack("<H", len(packed) + 25) + packed + trailer)

    with path.open("wb") as out:
        yield write
        out.write(_END)


def join_bgzf(parts: Iterable[Path], path: Path) -> None:
    """Make one file of several, without inflating them. Each is removed once it is copied."""
    with path.open("wb") as out:
        for part in parts:
            with part.open("rb") as raw:
                shutil.copyfileobj(raw, out)
            out.seek(-len(_END), os.SEEK_CUR)
            part.unlink()
        out.write(_END)


def is_cut(path: Path) -> bool:
    """Tell whether a BGZF file lacks its last block. Cut between two blocks, it would still be valid gzip."""
    if not path.is_file():
        return False
    with path.open("rb") as raw:
        if raw.read(len(_HEADER)) != _HEADER:
            return False
        raw.seek(max(path.stat().st_size - len(_END), 0))
        return raw.read() != _END
