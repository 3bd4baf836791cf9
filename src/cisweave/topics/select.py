"""Chooses among models, and clusters the cells of the chosen one."""

from collections.abc import Iterable

import pandas as pd
from anndata import AnnData

from cisweave.core.errors import InputError
from cisweave.core.graph import cluster_and_map
from cisweave.core.options import GraphOptions
from cisweave.core.stats import standardise


def compare_models(models: Iterable[AnnData], plateau: float) -> pd.DataFrame:
    """Tabulate the models, best likelihood first, marking the simplest on the plateau as `selected`.

    The index is each model's place in the input.
    """
    table = pd.DataFrame([model.uns.get("topics", {"tokens": None}) for model in models])
    if table["tokens"].isna().any() or table["tokens"].nunique() > 1:
        raise InputError("these are not all models of one matrix", "Give the outputs of `cisweave topics fit`")
    table = table[["topics", "log_likelihood", "tokens"]]
    per_token = table["log_likelihood"] / table["tokens"]
    chosen = table["topics"][per_token >= per_token.max() - plateau].idxmin()
    table = table.drop(columns="tokens").assign(log_likelihood_per_token=per_token, selected=table.index == chosen)
    return table.sort_values("log_likelihood", ascending=False)


def cluster_cells(model: AnnData, options: GraphOptions, *, seed: int) -> None:
    """Cluster cells on the Z-scores of their topics.

    Writes `obsm["X_topic_zscores"]`, `obsm["X_umap"]` and `obs["cluster"]`.
    """
    zscores = model.obsm["X_topic_zscores"] = standardise(model.obsm["X_topics"], axis=1)
    model.obs["cluster"], model.obsm["X_umap"] = cluster_and_map(zscores, options, seed)
