"""Regresses a trait's chi-square statistics on each annotation's LD scores, over a baseline."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from ldscore.jackknife import LstsqJackknifeFast as Jackknife
from scipy.special import ndtr

from cisweave.core.errors import InputError, examples
from cisweave.core.panel import LdScores
from cisweave.core.stats import benjamini_hochberg
from cisweave.heritability.annotate import BASE

BLOCKS = 200
_COLLINEAR = 1e12  # condition number of the scaled normal equations


def partition(
    trait: pd.DataFrame, weights: LdScores, baseline: Sequence[LdScores], annotations: Sequence[LdScores]
) -> pd.DataFrame:
    """Fit the baseline plus one annotation at a time, with ldsc's weights and block jackknife.

    `trait` has SNP, Z and N. The base annotation may come with the baseline or with the annotations. The table is
    best first; `pvalue` is one-sided, and `qvalue` is over this trait's annotations. One that cannot be fitted has
    no numbers, and a `note` that says why.
    """
    snps = _regression_snps(trait, [weights, *baseline, *annotations])
    fixed, fixed_counts = _columns(baseline, snps["SNP"])
    tested, tested_counts = _columns(annotations, snps["SNP"])
    if BASE not in fixed:
        if BASE not in tested:
            problem = f"the baseline ({examples(fixed.columns)}) has no base annotation, of all SNPs"
            raise InputError(problem, "Use a published baseline, or scores from `cisweave heritability ldscore`")
        fixed[BASE], fixed_counts[BASE] = tested[BASE], tested_counts[BASE]
    varies = fixed.max() > fixed.min()
    model = _Model(snps, _columns([weights], snps["SNP"])[0].iloc[:, 0], fixed.loc[:, varies], fixed_counts[varies])
    names = tested.columns.drop(BASE, errors="ignore")
    fits = [model.fit(tested[name].to_numpy(), tested_counts[name]) for name in names]
    table = pd.DataFrame(fits, names, ["coefficient", "coefficient_se", "note"])
    z = (table["coefficient"] / table["coefficient_se"]).to_numpy(float)
    table = table.assign(z=z, pvalue=ndtr(-z), qvalue=benjamini_hochberg(ndtr(-z)))
    table = table.assign(
        annotation_snps=tested_counts[names].round().astype(int), regression_snps=len(snps), note=table.pop("note")
    )
    return table.sort_values("z", ascending=False).rename_axis("annotation").reset_index()


def _regression_snps(trait: pd.DataFrame, references: Sequence[LdScores]) -> pd.DataFrame:
    """Keep the SNPs that every input has, in genome order, less those of outsize effect."""
    snps = references[-1].snps.sort_values(["CHR", "BP"], kind="stable").merge(trait.drop_duplicates("SNP"), on="SNP")
    for reference in references[:-1]:
        snps = snps[snps["SNP"].isin(reference.snps["SNP"])]
    snps = snps[snps["Z"] ** 2 < max(80, 0.001 * snps["N"].max())]
    if len(snps) < 5 * BLOCKS:
        ids = f"{examples(trait['SNP'][:4])} against {examples(references[-1].snps['SNP'][:4])}"
        problem = f"the trait and the LD scores share only {len(snps)} SNPs ({ids})"
        raise InputError(problem, "Use files that name their SNPs alike, as by rs ID")
    return snps


def _columns(files: Sequence[LdScores], snps: pd.Series) -> tuple[pd.DataFrame, pd.Series]:
    """Put several files' scores side by side, keeping the first base annotation."""
    scores, counts = {}, {}
    for each in files:
        rows = pd.Index(each.snps["SNP"]).get_indexer(snps)
        for name in each.scores:
            if name not in scores:
                scores[name], counts[name] = each.scores[name].to_numpy(float)[rows], each.common[name]
            elif name != BASE:
                raise InputError(f"two annotations are named {name!r}", "Rename one")
    return pd.DataFrame(scores, range(len(snps))), pd.Series(counts, dtype=float)


class _Model:
    """What all of a trait's fits share."""

    def __init__(self, snps: pd.DataFrame, weight_ld: pd.Series, baseline: pd.DataFrame, counts: pd.Series) -> None:
        self.chi2, self.n = snps["Z"].to_numpy() ** 2, snps["N"].to_numpy(float)
        self.overcounting = np.maximum(weight_ld.to_numpy(), 1)
        self.baseline_ld, self.baseline_snps = baseline.to_numpy().sum(1), counts.sum()
        self.bounds = Jackknife.get_separators(len(snps), BLOCKS)
        # The tested annotation, the baseline, the intercept, and then the response.
        self.design = np.ones((len(snps), baseline.shape[1] + 3))
        self.design[:, 1:-2], self.design[:, -1] = (baseline.to_numpy() * self.n[:, None] / self.n.mean(), self.chi2)
        if _is_collinear(self.design[:, 1:-1].T @ self.design[:, 1:-1]):
            raise InputError("some of the baseline's annotations are collinear", "Remove those that repeat others")

    def fit(self, scores: np.ndarray, count: float) -> tuple[float, float, str]:
        """Give an annotation's heritability per SNP, its standard error, and a note."""
        if count == 0 or not scores.any():
            return np.nan, np.nan, "holds no common SNP"
        self.design[:, 0] = scores * self.n / self.n.mean()
        scale = np.sqrt(self._weights(self.baseline_ld + scores, self.baseline_snps + count))
        weighted = (self.design[a:b] * scale[a:b, None] for a, b in zip(self.bounds, self.bounds[1:], strict=False))
        sums = np.array([block.T @ block for block in weighted])
        xtx, xty = sums[:, :-1, :-1], sums[:, :-1, -1]
        if _is_collinear(xtx.sum(0)):
            return np.nan, np.nan, "collinear with the baseline"
        if np.count_nonzero(xtx[:, 0, 0]) < 2:
            return np.nan, np.nan, "lies within one jackknife block"
        estimate = Jackknife.block_values_to_est(xty, xtx)
        left_out = Jackknife.block_values_to_delete_values(xty, xtx)
        _, _, errors, _ = Jackknife.jknife(Jackknife.delete_values_to_pseudovalues(left_out, estimate))
        return estimate[0, 0] / self.n.mean(), errors[0, 0] / self.n.mean(), ""

    def _weights(self, ld: np.ndarray, snps: float) -> np.ndarray:
        """Weigh against heteroscedasticity and against counting correlated SNPs twice."""
        heritability = np.clip(snps * (self.chi2.mean() - 1) / np.mean(self.n * ld), 0, 1)
        return 1 / (2 * (1 + heritability * self.n * np.maximum(ld, 1) / snps) ** 2 * self.overcounting)


def _is_collinear(xtx: np.ndarray) -> bool:
    lengths = np.sqrt(np.diag(xtx))
    return bool(np.linalg.cond(xtx / np.outer(lengths, lengths)) > _COLLINEAR)
