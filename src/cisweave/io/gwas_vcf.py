"""GWAS-VCF, which packs a study's statistics into one column (Lyon et al. 2021)."""

import re
from collections.abc import Iterator

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from cisweave.core.errors import InputError, examples
from cisweave.io.columns import TEXT, Columns

_SITE = ["#CHROM", "POS", "ID", "REF", "ALT"]
_KEYS = ["ES", "SE", "LP", "AF", "SS", "EZ", "SI"]
NAMES = _SITE + _KEYS


def is_vcf(table: Columns) -> bool:
    """Tell a VCF that has samples."""
    return table.names[:5] == _SITE and table.names[8:9] == ["FORMAT"]


def unpacked(table: Columns) -> Iterator[pd.DataFrame]:
    """Give the file piece by piece, with a column of text for each of `NAMES`."""
    if len(studies := table.names[9:]) != 1:
        problem = f"holds {len(studies)} studies ({examples(studies)})"
        raise InputError(problem, "Give one to a file, as `bcftools view --samples` does", table.path)
    for piece in table.pieces(dict.fromkeys([*_SITE, "FORMAT", *studies], TEXT)):
        parts = [_split(values, keys.split(":")) for keys, values in piece[studies[0]].groupby(piece["FORMAT"])]
        fields = pd.concat(parts or [pd.DataFrame()]).reindex(piece.index, columns=_KEYS)
        yield piece[_SITE].join(fields.astype("string[pyarrow]"))


def people(table: Columns) -> float:
    """Give the header's number of cases and controls, or 0."""
    described = "".join(line for line in table.comments if line.startswith("##SAMPLE"))
    return sum(map(float, re.findall(r"Total(?:Cases|Controls)=(\d+)", described)))


def _split(values: pd.Series, keys: list[str]) -> pd.DataFrame:
    # A row may leave out its last fields.
    fields = pc.split_pattern(pa.array(values + ":." * len(keys)), ":")
    columns = {key: pc.list_element(fields, place) for place, key in enumerate(keys) if key in _KEYS}
    table = pd.DataFrame({key: pd.arrays.ArrowStringArray(column) for key, column in columns.items()}, values.index)
    return table.mask(table == ".")
