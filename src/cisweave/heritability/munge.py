"""Turns a GWAS into Z-scores, with the filters of ldsc's munge_sumstats."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
from scipy.special import ndtri

from cisweave.core.errors import InputError
from cisweave.heritability.options import MungeOptions

# Pairs of alleles that can be told from their other strand.
_UNAMBIGUOUS = {"AC", "AG", "CA", "CT", "GA", "GT", "TC", "TG"}
_NO_EFFECT = {"z": 0, "beta": 0, "odds_ratio": 1}


def munge(gwas: pd.DataFrame, options: MungeOptions) -> tuple[pd.DataFrame, dict[str, int]]:
    """Give ldsc's columns SNP, A1, A2, Z and N, and how many rows each filter dropped."""
    dropped = {}
    gwas = gwas.assign(**{allele: gwas[allele].str.upper() for allele in ("a1", "a2") if allele in gwas})
    for reason, passes in _filters(gwas, options):
        kept = passes(gwas)
        dropped[reason], gwas = int((~kept).sum()), gwas[kept]
        if gwas.empty:
            raise InputError(f"no SNP is left after dropping those {reason}", "Check the file's columns")
    signed = next(column for column in _NO_EFFECT if column in gwas)
    effect = gwas[signed] - _NO_EFFECT[signed]
    z = np.where(effect < 0, 1, -1) * ndtri(gwas["p"] / 2) if "p" in gwas else effect
    alleles = {allele.upper(): gwas[allele] for allele in ("a1", "a2") if allele in gwas}
    return pd.DataFrame({"SNP": gwas["snp"], **alleles, "Z": z, "N": _sample_sizes(gwas)}).round(3), dropped


def _filters(gwas: pd.DataFrame, options: MungeOptions) -> Iterator[tuple[str, Callable[[pd.DataFrame], pd.Series]]]:
    yield "with a missing value", lambda rows: rows.drop(columns="info", errors="ignore").notna().all(axis=1)
    if "info" in gwas:
        yield "of low imputation quality", lambda rows: rows["info"] >= options.min_info
    if "frequency" in gwas:
        yield ("that are rare", lambda rows: np.minimum(rows["frequency"], 1 - rows["frequency"]) > options.min_maf)
    if "p" in gwas:
        yield "with p outside (0, 1]", lambda rows: rows["p"].between(0, 1, inclusive="right")
    if "a1" in gwas and "a2" in gwas:
        yield "that are indels or strand-ambiguous", lambda rows: (rows["a1"] + rows["a2"]).isin(_UNAMBIGUOUS)
    yield "with a repeated id", lambda rows: ~rows["snp"].duplicated()
    # A file of just ldsc's own columns has been through this filter, and a second pass would cut deeper.
    if not set(gwas) <= {"snp", "a1", "a2", "z", "n"}:
        yield "typed in few people", lambda rows: (sizes := _sample_sizes(rows)) >= sizes.quantile(0.9) / 1.5


def _sample_sizes(gwas: pd.DataFrame) -> pd.Series:
    if "cases" not in gwas or "controls" not in gwas:
        return gwas["n"]
    total = gwas["cases"] + gwas["controls"]
    share = gwas["cases"] / total
    return total * share / share[total == total.max()].mean()
