"""GWAS summary statistics: finds out which column is which."""

import re
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from cisweave.core.errors import InputError, examples
from cisweave.io.large_tables import numbers, read_columns

# Headers are compared in capitals, without punctuation.
_HEADERS = {
    "snp": "SNP MARKERNAME SNPID RS RSID RSNUMBER RSNUMBERS",
    "a1": "A1 ALLELE1 EFFECTALLELE REFERENCEALLELE INCALLELE EA",
    "a2": "A2 ALLELE2 ALLELE0 OTHERALLELE NONEFFECTALLELE DECALLELE NEA",
    "p": "P PVALUE PVAL GCPVALUE PBOLTLMM",
    "z": "Z ZSCORE GCZSCORE",
    "beta": "B BETA EFFECT EFFECTS LOGODDS",
    "odds_ratio": "OR",
    "n": "N WEIGHT",
    "cases": "NCASE NCASES NCAS CASESN CASEN",
    "controls": "NCONTROL NCONTROLS NCON CONTROLSN CONTROLN",
    "info": "INFO",
    "frequency": r"EAF FRQ MAF FU A1FREQ FRQU\d*",
}
_TEXT = ("snp", "a1", "a2")


def read_sumstats(path: Path, n: float | None = None, *, rows: int | None = None) -> pd.DataFrame:
    """Read the columns that munging needs, or their first `rows`, under the names that `_HEADERS` gives them.

    `n` is the sample size, where the file has none. `attrs["columns"]` tells which header was taken for what.
    """
    header = list(read_columns(path, nrows=0))
    columns = _recognise(header, path)
    texts = {columns[field]: str for field in _TEXT if field in columns}
    table = read_columns(path, usecols=list(columns.values()), dtype=texts, na_values=["."], nrows=rows)
    for field in columns.keys() - _TEXT:
        table[columns[field]] = numbers(table[columns[field]], path, allow_missing=True)
    table = table.rename(columns={name: field for field, name in columns.items()})
    if "n" not in columns and not {"cases", "controls"} <= columns.keys():
        # A daner file gives its numbers of cases and controls in the names of its frequency columns.
        table["n"] = n or sum(int(found[1]) for name in header if (found := re.fullmatch(r"FRQ_[AU]_(\d+)", name)))
        if not table["n"].all():
            remedy = "Give the sample size, in the trait sheet's column n or with --n"
            raise InputError(f"has no column of sample sizes ({examples(header, 20)})", remedy, path, 1)
    table.attrs["columns"] = columns
    return table


def _recognise(header: Iterable[str], path: Path) -> dict[str, str]:
    columns: dict[str, str] = {}
    for field, known in _HEADERS.items():
        # pandas numbers a repeated header, as in P and P.1.
        found = [
            name for name in header if re.fullmatch(known.replace(" ", "|"), re.sub(r"\.\d$|[\W_]", "", name).upper())
        ]
        if len(found) > 1:
            raise InputError(f"{examples(found)} could each be the {field} column", "Remove all but one", path, 1)
        columns |= {field: found[0]} if found else {}
    if "snp" not in columns or not ("z" in columns or ("p" in columns and columns.keys() & {"beta", "odds_ratio"})):
        remedy = "Name the columns SNP and either Z, or P with BETA or OR"
        raise InputError(f"the header ({examples(header, 20)}) is not of summary statistics", remedy, path, 1)
    return columns
