"""Ranks motifs by how much more open their unmethylated sites are than their methylated ones."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.special import ndtr

from cisweave.core.dna import factors_of
from cisweave.core.stats import benjamini_hochberg
from cisweave.selex.options import RankingOptions

BINS = 5
_MOTIF = ["motif_id", "motif_name"]
_BORROWED = 10  # DMRs' worth of variance that a motif borrows from all the others
_FEWEST_MOTIFS = 5  # whose median may stand for the typical one
_Z = 1.96


def rank_motifs(counts: pd.DataFrame, calls: Mapping[str, str], options: RankingOptions) -> pd.DataFrame:
    """Average accessibility over cell types, and rank motifs by the `difference` of hypo- and hypermethylated matches.

    Accessibility is the share of covered GCY sites that are GmCY; density is GmCY sites per kb. Every motif is more
    open in hypomethylated DMRs, so `sensitivity` is the difference less that of each cell type's median motif.
    A motif that cannot be measured comes last, with no rank and with a `note` that says why.
    """
    counts = counts.assign(
        accessibility=counts["gmcy_sites"] / counts["covered_sites"],
        density=counts["gmcy_sites"] / (counts["matches"] * counts["window"]) * 1000,
        variance=_variances(counts),
        enough=(counts["matches"] >= options.min_matches) & (counts["covered_sites"] > 0),
    )
    usable = counts[counts.groupby(["motif_id", "cell_type"])["enough"].transform("sum") == 2]
    every = counts.groupby(_MOTIF)[["has_ca", "has_cg", "can_match"]].all()
    table = _differences(usable, options.fdr).reindex(every.index).join(every)
    table["cell_types"] = table["cell_types"].fillna(0).astype(int)
    for direction in ("hypo", "hyper"):
        side = usable[usable["direction"] == direction].groupby(_MOTIF)
        table[f"{direction}_accessibility"] = side["accessibility"].mean()
        table[f"{direction}_density"] = side["density"].mean()
        for name in ("matches", "covered_sites"):
            table[f"{direction}_{name}"] = counts[counts["direction"] == direction].groupby(_MOTIF)[name].sum()
    table = table.sort_values("difference", ascending=False, kind="stable").reset_index()
    rank = table["difference"].rank(method="first", ascending=False).astype("Int64")
    table.insert(0, "rank", rank)
    table.insert(3, "factor", ["::".join(factors_of(name)).upper() for name in table["motif_name"]])
    table.insert(4, "call", [calls.get(factor, "") for factor in table["factor"]])
    table.insert(5, "bin", (rank - 1) * BINS // max(rank.count(), 1) + 1)
    reasons = np.where(table.pop("can_match"), "too few matches", "too short to reach the threshold")
    return table.assign(note=np.where(rank.isna(), reasons, ""))


def _variances(counts: pd.DataFrame) -> pd.Series:
    """Give each share's variance, with DMRs as the independent units, since the sites within one open together."""
    dmrs, squares = counts["dmrs"], counts["covered_squares"]
    sums = counts.assign(free=squares * (dmrs - 1) / dmrs.clip(lower=1)).groupby(["cell_type", "direction"])
    usual = sums["residual_squares"].transform("sum") / sums["free"].transform("sum")
    each = (counts["residual_squares"] + _BORROWED * usual * squares / dmrs) / (dmrs - 1 + _BORROWED)
    return each * dmrs / counts["covered_sites"] ** 2


def _differences(usable: pd.DataFrame, fdr: float) -> pd.DataFrame:
    signed = usable["accessibility"].where(usable["direction"] == "hypo", -usable["accessibility"])
    pairs = (
        usable.assign(difference=signed).groupby([*_MOTIF, "cell_type"])[["difference", "variance"]].sum(min_count=2)
    )
    of_type = pairs["difference"].groupby("cell_type")
    motifs, typical = of_type.transform("size"), pairs["variance"].groupby("cell_type").transform("median")
    pairs["sensitivity"] = (pairs["difference"] - of_type.transform("median")).where(motifs >= _FEWEST_MOTIFS)
    pairs["uncertainty"] = (pairs["variance"] + np.pi / 2 * typical / motifs).where(pairs["sensitivity"].notna())

    means, sizes = pairs.groupby(_MOTIF).mean(), pairs.groupby(_MOTIF).count()
    table = means[[]].copy()
    for name, variance in {"difference": "variance", "sensitivity": "uncertainty"}.items():
        error = np.sqrt(means[variance] / sizes[name])
        table[name], table[f"{name}_low"], table[f"{name}_high"] = (means[name] + z * error for z in (0, -_Z, _Z))
    table["pvalue"] = 2 * ndtr(-table["sensitivity"].abs() / error.where(error > 0))
    table["qvalue"] = benjamini_hochberg(table["pvalue"].to_numpy())
    effect = np.where(table["qvalue"] <= fdr, np.where(table["sensitivity"] > 0, "more", "less"), "")
    return table.assign(sensitive=effect, cell_types=sizes["difference"])
