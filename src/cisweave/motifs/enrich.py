"""Motif enrichment of sequences or regions against a background."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from cisweave.core.dna import Motif
from cisweave.core.sequences import Sequences
from cisweave.core.stats import benjamini_hochberg
from cisweave.motifs.fisher import Split, best_split
from cisweave.motifs.kmers import odds_in
from cisweave.motifs.odds import average_odds

_HIT_FRACTION = 0.25  # of the best log odds: the weakest single site that may make a sequence a hit


def enrich(foreground: Sequences, background: Sequences, motifs: Sequence[Motif]) -> pd.DataFrame:
    """Test each motif as AME does, best first. With no sequences on either side there are no rows.

    `pvalue` allows for the choice of cut-off, and `qvalue` and `evalue` for the number of motifs.
    """
    motifs = motifs if len(foreground) and len(background) else []
    splits = pd.DataFrame(_splits(foreground, background, motifs) if motifs else [], columns=Split._fields, dtype=float)
    with np.errstate(divide="ignore"):
        pvalue = -np.expm1(splits["cutoffs"] * np.log1p(-np.exp(splits["log_pvalue"])))
        log_pvalue = np.where(pvalue > 1e-100, np.log(pvalue), splits["log_pvalue"] + np.log(splits["cutoffs"]))
    hits, false_hits = splits["foreground_hits"].astype(int), splits["background_hits"].astype(int)
    table = pd.DataFrame(
        {
            "motif_id": [motif.id for motif in motifs],
            "motif_name": [motif.name for motif in motifs],
            "pvalue": pvalue,
            "qvalue": benjamini_hochberg(pvalue.to_numpy()),
            "evalue": pvalue * len(motifs),
            "log10_pvalue": log_pvalue / np.log(10),
            "foreground_hits": hits,
            "foreground_size": len(foreground),
            "background_hits": false_hits,
            "background_size": len(background),
        }
    )
    return table.sort_values("log10_pvalue", kind="stable", ignore_index=True)


def _splits(foreground: Sequences, background: Sequences, motifs: Sequence[Motif]) -> list[Split]:
    matrices = odds_in(foreground.packed(), motifs)
    mean_length = np.concatenate([foreground.lengths, background.lengths]).mean()
    scores, splits = [average_odds(matrices, side) for side in (foreground, background)], []
    for matrix, positive, negative in zip(matrices, *scores, strict=True):
        windows = max(int(2 * (mean_length - len(matrix) + 1)), 1)
        floor = (matrix.max(1).prod() ** _HIT_FRACTION + windows - 1) / windows
        splits.append(best_split(positive, negative, floor))
    return splits
