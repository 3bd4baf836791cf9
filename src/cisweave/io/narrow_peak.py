"""ENCODE's narrowPeak: BED with each peak's strength and summit."""

from pathlib import Path

import pandas as pd

from cisweave.core.errors import InputError
from cisweave.core.intervals import COLUMNS
from cisweave.io.bed import bed_rows, interval, whole_number
from cisweave.io.columns import finite, numbers

_MEASURES = ["score", "fold", "log10_pvalue", "log10_qvalue"]


def read_narrow_peak(path: Path) -> pd.DataFrame:
    """Read the ten columns, indexed by line number. The logarithms are negated, and `summit` is from the start."""
    rows = {}
    for number, fields in bed_rows(path):
        if len(fields) != 10:
            raise InputError(f"has {len(fields)} columns, not 10", "Give MACS's narrowPeak file", path, number)
        rows[number] = (*interval(fields, path, number), *fields[3:9], whole_number(fields[9], "summit", path, number))
    peaks = pd.DataFrame(rows.values(), list(rows), [*COLUMNS, "name", "score", "strand", *_MEASURES[1:], "summit"])
    peaks = peaks.astype(dict.fromkeys(["start", "end", "summit"], "int64"))
    return peaks.assign(**{name: finite(numbers(peaks[name], path), path) for name in _MEASURES})
