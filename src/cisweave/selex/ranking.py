"""Ranks motifs by how much more open their unmethylated sites are, and tests the ranking against methyl-SELEX."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.stats import hypergeom

from cisweave.selex.options import RankingOptions

BINS = 5
CALLS = ("MethylMinus", "MethylPlus")
_MOTIF = ["motif_id", "motif_name"]


def rank_motifs(counts: pd.DataFrame, calls: Mapping[str, str], options: RankingOptions) -> pd.DataFrame:
    """Average accessibility over cell types, and rank motifs by hypo- minus hypermethylated matches.

    Accessibility is the share of covered GCY sites that are GmCY; density is GmCY sites per kb. A motif that
    cannot be measured comes last, with no rank and with a `note` that says why.
    """
    counts = counts.assign(
        accessibility=counts["gmcy_sites"] / counts["covered_sites"],
        density=counts["gmcy_sites"] / (counts["matches"] * counts["window"]) * 1000,
        enough=(counts["matches"] >= options.min_matches) & (counts["covered_sites"] > 0),
    )
    usable = counts[counts.groupby(["motif_id", "cell_type"])["enough"].transform("sum") == 2]
    table = counts.groupby(_MOTIF)[["can_match"]].all()
    table["cell_types"] = usable.groupby(_MOTIF)["cell_type"].nunique().reindex(table.index, fill_value=0)
    for direction in ("hypo", "hyper"):
        side = usable[usable["direction"] == direction].groupby(_MOTIF)
        table[f"{direction}_accessibility"] = side["accessibility"].mean()
        table[f"{direction}_density"] = side["density"].mean()
        table[f"{direction}_matches"] = counts[counts["direction"] == direction].groupby(_MOTIF)["matches"].sum()
    table.insert(0, "difference", table["hypo_accessibility"] - table["hyper_accessibility"])
    table = table.sort_values("difference", ascending=False, kind="stable").reset_index()
    rank = table["difference"].rank(method="first", ascending=False).astype("Int64")
    table.insert(0, "rank", rank)
    table.insert(3, "call", [calls.get(name.upper(), "") for name in table["motif_name"]])
    table.insert(4, "bin", (rank - 1) * BINS // max(rank.count(), 1) + 1)
    reasons = np.where(table.pop("can_match"), "too few matches", "too short to reach the threshold")
    return table.assign(note=np.where(rank.isna(), reasons, ""))


def bin_tests(ranking: pd.DataFrame) -> pd.DataFrame:
    """Test each fifth of the ranking for an excess or a lack of each call, by the hypergeometric distribution."""
    ranked, rows = ranking.dropna(subset="rank"), []
    for call in CALLS:
        called = int((ranked["call"] == call).sum())
        for number, members in ranked.groupby("bin") if called else []:
            observed, null = (members["call"] == call).sum(), hypergeom(len(ranked), called, len(members))
            expected = called * len(members) / len(ranked)
            rows.append((call, number, len(members), observed, expected, null.sf(observed - 1), null.cdf(observed)))
    columns = ["call", "bin", "motifs", "observed", "expected", "enrichment_pvalue", "depletion_pvalue"]
    return pd.DataFrame(rows, columns=columns)
