"""bigWig tracks."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain
from pathlib import Path

import pandas as pd

from cisweave.core.errors import InputError
from cisweave.io.files import writing


def write_bigwig(chromosomes: Iterable[pd.DataFrame], sizes: Mapping[str, int], path: Path) -> None:
    """Write tables of chrom, start, end and value, in the order of their chromosomes' names."""
    try:
        import pybigtools
    except ImportError:
        raise InputError("a track needs pybigtools", "Install the extra `tracks`, as the README shows") from None
    expected = 0

    def values() -> Iterator[tuple]:
        nonlocal expected
        for track in chromosomes:
            expected += (track["end"] - track["start"]).sum()
            yield from zip(*(track[column].tolist() for column in track), strict=True)
        if not expected:  # the library writes no file without a value
            expected = 1
            yield min(sizes), 0, 1, 0.0

    with writing(path) as temporary:
        first = next(rows := values())  # so that an error in making the tracks is raised here, not in the library
        pybigtools.open(str(temporary), "w").write(dict(sizes), chain([first], rows))
        covered = None  # the library only prints the errors of writing
        with suppress(pybigtools.BBIReadError), pybigtools.open(str(temporary)) as written:
            covered = written.info()["summary"]["basesCovered"]
        if covered != expected or next(rows, None):
            raise OSError(f"{path} could not be written whole")
