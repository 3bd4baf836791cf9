"""Finds a GWAS's SNPs among those of the regression."""

import numpy as np
import pandas as pd

from cisweave.core.errors import InputError, examples
from cisweave.core.intervals import GenomeLine
from cisweave.core.panel import rows_of, substitutions

_PLACE_IN_ID = r"^(?P<chrom>[^:_]+)[:_](?P<position>\d{1,10})(?:[:_]|$)"
_SAME_BUILD = 0.9  # least share of the SNPs that match by id which are at the same position too


def match(gwas: pd.DataFrame, snps: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Give each row's number among `snps`, or -1, and whether it was found by position, as those with other ids are.

    Alleles must agree, where both sides have them. Positions count only if the matching ids bear them out.
    """
    by_id = rows_of(gwas["snp"], snps["SNP"]) if "snp" in gwas else np.full(len(gwas), -1)
    by_place = _by_place(gwas, snps)
    if (named := by_id >= 0).any() and "position" in gwas and (by_id == by_place)[named].mean() < _SAME_BUILD:
        by_place[:] = -1
    is_taken = np.bincount(by_id[named], minlength=len(snps) + 1) > 0
    rows = np.where(named | is_taken[by_place], by_id, by_place)
    if {"a1", "a2"} <= set(gwas) and {"A1", "A2"} <= set(snps):
        rows[substitutions(gwas["a1"], gwas["a2"]) != substitutions(snps["A1"], snps["A2"])[rows]] = -1
    return rows, (rows >= 0) & ~named


def require_match(snps: pd.DataFrame, is_found: np.ndarray, ids: pd.Series, least: float) -> None:
    """Refuse a trait, whose SNPs have some `ids`, that has too few of the regression's, or lacks a chromosome."""
    if is_found.mean() < least or not is_found.any():
        problem = f"has only {is_found.sum()} of the regression's {len(snps)} SNPs ({examples(ids[:4])} against"
        remedy = "Give the whole GWAS, with the reference's ids or with positions in the panel's build"
        raise InputError(f"{problem} {examples(snps['SNP'][:4])})", f"{remedy}, or lower min_match")
    if least and "CHR" in snps and (lacking := set(snps["CHR"].unique()) - set(snps["CHR"][is_found].unique())):
        problem = f"has none of the regression's SNPs on chromosome {examples(sorted(lacking), 22)}"
        raise InputError(problem, "Give the whole GWAS, or list the chromosomes to use")


def _by_place(gwas: pd.DataFrame, snps: pd.DataFrame) -> np.ndarray:
    rows = np.full(len(gwas), -1)
    if {"CHR", "BP"} <= set(snps):
        places = gwas.filter(["chrom", "position"]).reset_index(drop=True)
        if places.shape[1] < 2:
            ids = gwas["snp"].reset_index(drop=True)
            places = ids[~ids.str.startswith("rs", na=True)].str.extract(_PLACE_IN_ID)
        line, places = GenomeLine(), places.dropna()
        theirs, ours = (_on(line, *columns) for columns in ((snps["CHR"], snps["BP"]), (places.chrom, places.position)))
        unique = pd.Series(np.arange(len(snps)), theirs)[~pd.Index(theirs).duplicated(False)]
        rows[places.index] = np.append(unique, -1)[unique.index.get_indexer(ours)]
    return rows


def _on(line: GenomeLine, chrom: pd.Series, position: pd.Series) -> np.ndarray:
    bases = position.astype(float).clip(0, 2**31).astype(np.int64)
    return line.place(pd.DataFrame({"chrom": chrom, "start": bases, "end": bases}))[0]
