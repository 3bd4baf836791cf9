"""Holds the ranking against methyl-SELEX's classes, and against the dinucleotides in the motifs.

A factor often has several motifs, which share their sites. So each counts once, by its middle motif.
"""

import numpy as np
import pandas as pd
from scipy.stats import hypergeom, mannwhitneyu

DINUCLEOTIDES = {"CA-CG+": (False, True), "CA+CG+": (True, True), "CA+CG-": (True, False), "CA-CG-": (False, False)}


def bin_tests(ranking: pd.DataFrame) -> pd.DataFrame:
    """Test each fifth of the ranking for an excess or a lack of each class, by the hypergeometric distribution."""
    ranked, rows = _factors(ranking), []
    classes = {call: ranked["call"] == call for call in ("MethylMinus", "MethylPlus")} | {"CA": ranked["has_ca"]}
    for name, is_member in classes.items():
        for number, own in is_member.groupby(ranked["bin"]) if is_member.any() else []:
            observed, null = own.sum(), hypergeom(len(ranked), is_member.sum(), len(own))
            expected = is_member.mean() * len(own)
            rows.append((name, number, len(own), observed, expected, null.sf(observed - 1), null.cdf(observed)))
    columns = ["class", "bin", "factors", "observed", "expected", "enrichment_pvalue", "depletion_pvalue"]
    return pd.DataFrame(rows, columns=columns)


def dinucleotide_tests(ranking: pd.DataFrame) -> pd.DataFrame:
    """Compare each group's differences with those of the motifs that hold CG and no CA, by a rank-sum test."""
    ranked, rows = _factors(ranking), []
    groups = {
        name: ranked["difference"][(ranked["has_ca"] == has_ca) & (ranked["has_cg"] == has_cg)]
        for name, (has_ca, has_cg) in DINUCLEOTIDES.items()
    }
    for name, own in groups.items():
        is_tested = name != "CA-CG+" and len(own) and len(groups["CA-CG+"])
        pvalue = mannwhitneyu(own, groups["CA-CG+"]).pvalue if is_tested else np.nan
        rows.append((name, len(own), *own.quantile([0.25, 0.5, 0.75]), pvalue))
    return pd.DataFrame(rows, columns=["motifs", "factors", "lower_quartile", "median", "upper_quartile", "pvalue"])


def _factors(ranking: pd.DataFrame) -> pd.DataFrame:
    ranked = ranking.dropna(subset="rank")
    own = ranked.groupby("factor")["rank"]
    return ranked[own.cumcount() == (own.transform("size") - 1) // 2]
