"""A reference panel of genotypes, and LD scores."""

from typing import NamedTuple

import numpy as np
import pandas as pd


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
