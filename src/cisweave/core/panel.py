"""A reference panel of genotypes, and LD scores."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from cisweave.core.names import chromosome_key

#: The annotation that holds every SNP.
BASE = "base"
#: A SNP is common if its minor allele frequency is above this.
COMMON = 0.05

_ALLELES = pd.CategoricalDtype([*"ACGT", "other"])
_BASE_CODES = {name: code for names in ("ACGT", "acgt", "1234") for code, name in enumerate(names)}
_MHC = "6", 25_000_000, 34_000_000


class Panel(NamedTuple):
    """SNPs (CHR, SNP, CM, BP, A1, A2) and their genotypes, a row each, packed as in a PLINK .bed file."""

    snps: pd.DataFrame
    genotypes: np.ndarray
    people: int


class LdScores(NamedTuple):
    """SNPs (CHR, SNP, BP) and a row of scores for each, with a column for each annotation.

    `common` counts each annotation's SNPs of minor allele frequency over 5% (ldsc's M_5_50), and `total` all
    its SNPs (M).
    """

    snps: pd.DataFrame
    scores: pd.DataFrame
    common: pd.Series
    total: pd.Series | None = None


def chromosome_prefix(prefix: str, chromosome: int) -> str:
    """Name one chromosome's files as ldsc does: in place of an @ in the name, or else at the end."""
    folder, slash, name = prefix.rpartition("/")
    return folder + slash + (name.replace("@", str(chromosome)) if "@" in name else f"{name}{chromosome}")


def rows_of(ids: pd.Series, among: pd.Series) -> np.ndarray:
    """Give the row number at which each SNP id first stands among others, or -1."""
    ours, theirs = (pa.array(each.astype("string[pyarrow]")) for each in (ids, among))
    return pc.index_in(ours, theirs, skip_nulls=True).fill_null(-1).to_numpy()


def alleles_of(column: pd.Series) -> pd.Series:
    """Make categories of alleles: A, C, G, T or other. Some studies write the bases as 1 to 4."""
    given = column.astype("category").cat
    codes = np.array([*(_BASE_CODES.get(name, 4) for name in given.categories), -1], np.int8)[given.codes]
    return pd.Series(pd.Categorical.from_codes(codes, dtype=_ALLELES), column.index)


def substitutions(one: pd.Series, other: pd.Series) -> np.ndarray:
    """Give 1 for A/C and 2 for A/G, in either order and on either strand, and 0 for what is ambiguous or no SNP."""
    first, second = (alleles_of(each).cat.codes.to_numpy() for each in (one, other))
    return np.where((first | second) >> 2 == 0, (first ^ second) % 3, 0)


def in_mhc(snps: pd.DataFrame) -> np.ndarray:
    """Tell the SNPs of the human MHC, whose long LD and large effects would sway a regression."""
    chrom, start, end = _MHC
    names = [name for name in snps["CHR"].unique() if chromosome_key(str(name)) == chrom]
    return (snps["CHR"].isin(names) & snps["BP"].between(start, end)).to_numpy()
