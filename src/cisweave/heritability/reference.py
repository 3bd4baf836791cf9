"""What a regression needs besides LD scores, from a panel alone: its SNPs, their weights, and allele frequencies."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from cisweave.core.errors import InputError, examples
from cisweave.core.panel import COMMON, LdScores, Panel, in_mhc, rows_of, substitutions
from cisweave.heritability.ld import ALLELES, ld_scores
from cisweave.heritability.options import WindowOptions

_SPACING = 2000  # bases; HapMap 3, the usual list, has about one SNP in so many


def frequencies(panel: Panel) -> np.ndarray:
    """Give each SNP's frequency of A1, among the people who were typed for it."""
    whole, rest = divmod(panel.people, 4)
    alleles, typed = (
        values.sum(1).astype(np.uint8)[panel.genotypes[:, :whole]].sum(1)
        + values[:, :rest].sum(1, dtype=float)[panel.genotypes[:, -1]]
        for values in (np.nan_to_num(ALLELES), ~np.isnan(ALLELES))
    )
    return np.divide(alleles, 2 * typed, out=np.full(len(typed), np.nan), where=typed > 0)


def regression_snps(snps: pd.DataFrame, frequency: np.ndarray, lists: Sequence[pd.Series]) -> np.ndarray:
    """Choose the SNPs outside the MHC that are in every list. With no list, thin the common and unambiguous ones."""
    minor = np.minimum(frequency, 1 - frequency)
    chosen = (minor > 0) & ~in_mhc(snps) & ~snps["SNP"].duplicated(False).to_numpy()
    for ids in lists:
        chosen &= rows_of(snps["SNP"], ids) >= 0
        if not chosen.any():
            problem = f"no listed SNP ({examples(ids[:4])}) is in the panel ({examples(snps['SNP'][:4])})"
            raise InputError(problem, "Use references that name their SNPs alike")
    if not lists:
        chosen &= (minor > COMMON) & (substitutions(snps["A1"], snps["A2"]) > 0)
        chosen[chosen] = ~snps[["CHR"]].assign(stretch=snps["BP"] // _SPACING)[chosen].duplicated()
    if not chosen.any():
        raise InputError("has no common SNP with an id of its own and alleles of A, C, G or T", "Give a list of SNPs")
    return chosen


def weights(panel: Panel, chosen: np.ndarray, options: WindowOptions) -> LdScores:
    """Give the LD scores of the regression's SNPs among themselves."""
    own = Panel(panel.snps[chosen], panel.genotypes[chosen], panel.people)
    return ld_scores(own, pd.DataFrame(np.ones(len(own.snps))), None, options)
