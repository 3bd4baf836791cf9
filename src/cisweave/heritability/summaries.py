"""What a fitted model says: coefficients, shares of heritability, enrichments, and the trait's total."""

import numpy as np
import pandas as pd
from scipy.special import ndtr, stdtr

from cisweave.core.panel import BASE
from cisweave.heritability.model import BLOCKS, Annotation, Fit, jackknife

ENRICHMENT = ["h2_share", "h2_share_se", "enrichment", "enrichment_se", "enrichment_pvalue"]
_MEDIAN_CHI2 = 0.4549  # under the null
_TWO_STEP = 30  # ldsc takes the intercept of a model of one annotation from the SNPs with a lower chi-square


def describe(fit: Fit, shared: pd.DataFrame | None = None) -> pd.DataFrame:
    """Give a row for each annotation of a model. `pvalue` is one-sided.

    Shares of heritability need `shared`, the common SNPs in each two annotations, and base. They are blank without it,
    and for an annotation that is not all zeros and ones.
    """
    value, error = jackknife(fit.coefficients)
    table = pd.DataFrame({"coefficient": value, "coefficient_se": error, "z": value / error}, fit.snps.index)
    table = table.assign(pvalue=ndtr(-table["z"]), snp_share=fit.snps / fit.snps.get(BASE, np.nan))
    if shared is None or not fit.snps.index.isin(shared.index).all():
        return table.assign(**dict.fromkeys(ENRICHMENT, np.nan))
    counts, everything = fit.snps.to_numpy(), shared.loc[BASE, BASE]
    inside = fit.coefficients @ shared.loc[table.index, table.index].to_numpy()
    total = (fit.coefficients @ counts)[:, None]
    share, share_error = jackknife(inside / total)
    # The test is of heritability per SNP, inside against outside.
    others = np.where((counts == everything) | (table.index == BASE), np.nan, everything - counts)
    gap, gap_error = jackknife(inside / counts - (total - inside) / others)
    size = counts / everything
    found = [size, share, share_error, share / size, share_error / size, 2 * stdtr(BLOCKS, -np.abs(gap / gap_error))]
    is_binary = np.array([shared.loc[name, name] == shared.loc[name, BASE] for name in table.index])
    table[["snp_share", *ENRICHMENT]] = np.where(is_binary, found, np.nan).T
    return table


def totals(fit: Fit, trait: pd.DataFrame) -> dict[str, float]:
    """Give the heritability on the observed scale and the intercept, of a model that was fitted to a trait's Z."""
    return _totals(jackknife(fit.coefficients @ fit.snps.to_numpy()), jackknife(fit.intercept), trait)


def unstratified_totals(trait: pd.DataFrame, weight_ld: np.ndarray, base: Annotation) -> dict[str, float]:
    """Give the same for a model of one annotation, which ldsc fits to every SNP, and in two steps."""
    with np.errstate():
        from ldscore.regressions import Hsq

    columns = (np.asarray(each, float)[:, None] for each in (trait["Z"] ** 2, base.scores, weight_ld, trait["N"]))
    fitted = Hsq(*columns, np.array([[base.snps]]), n_blocks=BLOCKS, twostep=_TWO_STEP)
    return _totals((fitted.tot, fitted.tot_se), (fitted.intercept, fitted.intercept_se), trait)


def _totals(heritability: tuple, intercept: tuple, trait: pd.DataFrame) -> dict[str, float]:
    chi2 = trait["Z"] ** 2
    values = [*heritability, *intercept, chi2.mean(), chi2.median() / _MEDIAN_CHI2]
    names = ["h2", "h2_se", "intercept", "intercept_se", "mean_chi2", "lambda_gc"]
    return dict(zip(names, map(float, values), strict=True)) | {"regression_snps": len(trait)}
