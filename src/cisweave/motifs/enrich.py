"""Motif enrichment of sequences or regions against a background."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from cisweave.core.dna import Motif
from cisweave.core.sequences import Sequences
from cisweave.core.stats import benjamini_hochberg
from cisweave.motifs.fisher import Split, best_split
from cisweave.motifs.kmers import odds_in
from cisweave.motifs.odds import each_average_odds

_HIT_FRACTION = 0.25  # of the best log odds: the weakest single site that may make a sequence a hit


def enrich(foreground: Sequences, background: Sequences, motifs: Sequence[Motif]) -> pd.DataFrame:
    """Test each motif as AME does, and for depletion too. With no sequences on either side there are no rows.

    Rows are best first, under the motifs' numbers. A p-value allows for the choice of cut-off, and `qvalue` and
    `evalue` for the number of motifs. `log2_fold` is of the two sides' shares of hits, each given one hit more.
    """
    motifs = motifs if len(foreground) and len(background) else []
    splits = pd.DataFrame(_splits(foreground, background, motifs) if motifs else [], columns=Split._fields, dtype=float)
    enriched, depleted = (_adjusted(splits[side], splits["cutoffs"]) for side in ("log_enrichment", "log_depletion"))
    hits, false_hits = splits["foreground_hits"].astype(int), splits["background_hits"].astype(int)
    one_hit = 1 / max(min(len(foreground), len(background)), 1)
    table = pd.DataFrame(
        {
            "motif_id": [motif.id for motif in motifs],
            "motif_name": [motif.name for motif in motifs],
            "log2_fold": np.log2((hits / len(foreground) + one_hit) / (false_hits / len(background) + one_hit)),
            "pvalue": np.exp(enriched),
            "qvalue": benjamini_hochberg(np.exp(enriched)),
            "evalue": np.exp(enriched) * len(motifs),
            "log10_pvalue": enriched / np.log(10),
            "depletion_pvalue": np.exp(depleted),
            "depletion_qvalue": benjamini_hochberg(np.exp(depleted)),
            "cutoff": splits["cutoff"],
            "foreground_hits": hits,
            "foreground_size": len(foreground),
            "background_hits": false_hits,
            "background_size": len(background),
        }
    )
    return table.sort_values("log10_pvalue", kind="stable")


def _adjusted(log_pvalues: pd.Series, cutoffs: pd.Series) -> np.ndarray:
    """Give the log of 1 - (1 - p) ** cutoffs."""
    with np.errstate(divide="ignore"):
        pvalues = -np.expm1(cutoffs * np.log1p(-np.exp(log_pvalues)))
        return np.where(pvalues > 1e-100, np.log(pvalues), log_pvalues + np.log(cutoffs))


def _splits(foreground: Sequences, background: Sequences, motifs: Sequence[Motif]) -> list[Split]:
    matrices = odds_in(foreground.packed(), motifs)
    mean_length = np.concatenate([foreground.lengths, background.lengths]).mean()
    scores, splits = [each_average_odds(matrices, side) for side in (foreground, background)], {}
    for (number, positive), (_, negative) in zip(*scores, strict=True):
        windows = max(int(2 * (mean_length - len(matrices[number]) + 1)), 1)
        floor = (matrices[number].max(1).prod() ** _HIT_FRACTION + windows - 1) / windows
        splits[number] = best_split(positive, negative, floor)
    return [splits[number] for number in range(len(motifs))]
