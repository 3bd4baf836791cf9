"""GWAS summary statistics, in any of their layouts."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from cisweave.core.errors import InputError, examples
from cisweave.core.panel import alleles_of
from cisweave.io import gwas_vcf
from cisweave.io.columns import LABEL, NUMBER, TEXT, Columns, numbers
from cisweave.io.gwas_headers import parse_choices, recognise

_TYPES = {"snp": TEXT, "p": TEXT} | dict.fromkeys(["chrom", "a1", "a2", "alt", "test"], LABEL)
_SMALLEST = 1e-300  # below this, a p-value's exponent is read from its text


class Gwas:
    """A file of summary statistics, which iterates over its pieces. `columns` tells each field's header.

    A piece has the fields of `gwas_headers.FIELDS`, but `log_p` (natural) in place of either p-value, and `beta` for an
    odds ratio. `n` is the sample size, where the file gives none. `columns` names some by hand, as in `p=P_LINREG`.
    """

    def __init__(self, path: Path, n: float | None = None, columns: str = "") -> None:
        self.path, self._table = path, Columns(path)
        head = next(self._pieces(dict.fromkeys(self._table.names, TEXT)))
        if head.empty:
            raise InputError("has no row below its header", "Check that it is the right file", path)
        names = gwas_vcf.NAMES if gwas_vcf.is_vcf(self._table) else self._table.names
        try:
            self.columns = recognise([name for name in names if head[name].notna().any()], parse_choices(columns))
        except InputError as error:
            raise InputError(error.problem, error.remedy, path, len(self._table.comments) + 1) from None
        alleles = [field for field in ("a1", "a2", "alt") if field in self.columns]
        if all(head[self.columns[field]].dropna().isin(["0", "1", "2"]).all() for field in alleles):
            # These only number a SNP's alleles. 1 to 4 would stand for A, C, G and T.
            self.columns = {field: name for field, name in self.columns.items() if field not in alleles}
        has_sizes = "n" in self.columns or {"cases", "controls"} <= self.columns.keys()
        self.n = None if has_sizes else n or self._people()

    def __iter__(self) -> Iterator[pd.DataFrame]:
        types = {name: _TYPES.get(field, NUMBER) for field, name in self.columns.items()}
        for piece in self._pieces(types):
            yield self._standardised({field: piece[name] for field, name in self.columns.items()})

    def describe(self) -> str:
        """Say which column was taken for what."""
        taken = [f"{field}: the column {name}" for field, name in self.columns.items()]
        return "\n".join([*taken, f"n: {self.n:.0f} for every SNP"] if self.n else taken)

    def _pieces(self, types: dict) -> Iterator[pd.DataFrame]:
        return gwas_vcf.unpacked(self._table) if gwas_vcf.is_vcf(self._table) else self._table.pieces(types)

    def _people(self) -> float:
        # A daner file gives its numbers of cases and controls in the names of its frequency columns.
        daner = sum(int(found[1]) for name in self._table.names if (found := re.fullmatch(r"FRQ_[AU]_(\d+)", name)))
        if not (people := daner or gwas_vcf.people(self._table)):
            problem = f"has no column of sample sizes ({examples(self._table.names, 30)})"
            raise InputError(problem, "Give the sample size, in the trait sheet's column n or with --n", self.path, 1)
        return people

    def _standardised(self, fields: dict[str, pd.Series]) -> pd.DataFrame:
        fields |= {field: numbers(fields[field], self.path) for field in fields.keys() - _TYPES.keys()}
        fields |= {field: alleles_of(fields[field]) for field in fields.keys() & {"a1", "a2", "alt"}}
        if (alt := fields.pop("alt", None)) is not None and {"a1", "a2"} <= fields.keys():
            fields["a2"] = fields["a2"].where(fields["a2"] != fields["a1"], alt)
        if "p" in fields:
            fields["log_p"] = self._log_p(fields.pop("p"))
        if "log10_p" in fields:
            fields["log_p"] = -np.log(10) * fields.pop("log10_p").abs()
        if (ratio := fields.pop("odds_ratio", None)) is not None and "beta" not in fields:
            self._refuse(ratio, ratio < 0, "odds ratio", "beta")
            fields["beta"] = np.log(ratio.clip(_SMALLEST))
        return pd.DataFrame(fields | ({"n": self.n} if self.n else {}), copy=False)

    def _log_p(self, text: pd.Series) -> pd.Series:
        p = numbers(text, self.path)
        if (is_odd := (p < 0) | (p > 1)).sum() > max(1, len(p) / 100):
            self._refuse(p, is_odd, "p-value", "log10_p")
        with np.errstate(divide="ignore"):
            log_p = np.log(p.mask(p < 0, np.inf))
            tiny = text[p.between(0, _SMALLEST)].str.extract(r"([\d.]+)[eE](-\d+)").dropna().astype(float)
            log_p[tiny.index] = np.log(tiny[0]) + np.log(10) * tiny[1]
        return log_p

    def _refuse(self, column: pd.Series, is_odd: pd.Series, what: str, instead: str) -> None:
        for line, value in column[is_odd].items():
            remedy = f"Say what the column is, as in `{instead}={column.name}`, in the sheet's `columns` or --columns"
            raise InputError(f"{column.name} is {value:g}, which is no {what}", remedy, self.path, line)
