"""bigWig tracks."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd
import pybigtools

from cisweave.io.files import writing


def write_bigwig(chromosomes: Iterable[pd.DataFrame], sizes: Mapping[str, int], path: Path) -> None:
    """Write tables of chrom, start, end and value, in the order of their chromosomes' names."""
    # The library writes no file without a value.
    rows = [track for track in chromosomes if len(track)] or [pd.DataFrame([(min(sizes), 0, 1, 0.0)])]
    with writing(path) as temporary:
        values = (row for track in rows for row in track.itertuples(index=False, name=None))
        pybigtools.open(str(temporary), "w").write(dict(sizes), values)
