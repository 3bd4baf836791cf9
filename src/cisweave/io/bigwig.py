"""bigWig tracks."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pybigtools

from cisweave.core.intervals import region_table
from cisweave.io.files import writing


def write_bigwig(chromosomes: Iterable[pd.DataFrame], sizes: Mapping[str, int], path: Path) -> None:
    """Write tables of chrom, start, end and value, in the order of their chromosomes' names."""
    # The library writes no file without a value.
    rows = [track for track in chromosomes if len(track)] or [region_table([min(sizes)], 0, 1).assign(value=0.0)]
    with writing(path) as temporary:
        values = (row for track in rows for row in track.itertuples(index=False, name=None))
        pybigtools.open(str(temporary), "w").write(dict(sizes), values)
        covered = None  # the library only prints the errors of writing
        with suppress(pybigtools.BBIReadError), pybigtools.open(str(temporary)) as written:
            covered = written.info()["summary"]["basesCovered"]
        if covered != sum((track["end"] - track["start"]).sum() for track in rows):
            raise OSError(f"{path} could not be written whole")
