"""Names of clusters, from the activity of the user's marker genes."""

import numpy as np
import pandas as pd

from cisweave.core.errors import InputError, examples
from cisweave.core.stats import standardise


def name_clusters(by_cluster: pd.DataFrame, markers: pd.DataFrame, least: float) -> pd.DataFrame:
    """Name each cluster after the cell type whose markers stand out most in it.

    A gene's log fold over the mean cluster is standardised among all genes, and a type's are summed as one Z-score.
    """
    folds = np.log(by_cluster / by_cluster.mean()).T.groupby(str.upper).mean()
    folds[:] = standardise(folds.to_numpy(), axis=0)
    known = markers.assign(gene=markers["gene"].str.upper()).drop_duplicates().query("gene in @folds.index")
    if known.empty:
        problem = f"no marker ({examples(markers['gene'])}) is a gene that was measured ({examples(by_cluster)})"
        raise InputError(problem, "Name the markers as the gene file does")
    by_type = folds.loc[known["gene"]].groupby(known["cell_type"].to_numpy())
    scores, rows = by_type.sum() / np.sqrt(by_type.count()), []
    for cluster in scores:
        (best, score), second = [*scores[cluster].nlargest(2).items(), ("", np.nan)][:2]
        rows.append((cluster, best if score >= least else "", best, score, (known["cell_type"] == best).sum(), *second))
    columns = ["cluster", "cell_type", "best_match", "score", "markers", "runner_up", "runner_up_score"]
    return pd.DataFrame(rows, columns=columns)
