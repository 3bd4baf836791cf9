"""Reads BAM and SAM, in any order and with no need of an index."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pysam

from cisweave.core.errors import InputError


def read_alignments(path: Path) -> Iterator[pysam.AlignedSegment]:
    """Give every record."""
    with _opened(path) as file:
        yield from file.fetch(until_eof=True)


def read_references(path: Path) -> dict[str, int]:
    """Give the length of each chromosome in the header."""
    with _opened(path) as file:
        return dict(zip(file.references, file.lengths, strict=True))


@contextmanager
def _opened(path: Path) -> Iterator[pysam.AlignmentFile]:
    """Open a file. A missing, cut or corrupt one is an input error."""
    verbosity = pysam.set_verbosity(0)  # or htslib complains of the index that is not needed
    try:
        with pysam.AlignmentFile(str(path)) as file:
            yield file
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be read as BAM ({error})", "Give a whole file of aligned reads", path) from None
    finally:
        pysam.set_verbosity(verbosity)
