"""Chooses among the models of a sweep, and embeds the cells by them all."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from anndata import AnnData

from cisweave.core.errors import InputError
from cisweave.core.intervals import with_coordinates
from cisweave.core.stats import standardise
from cisweave.topics.model import cell_counts, hellinger
from cisweave.topics.regions import score_regions

_SETTLED = 0.01  # most drift of a converged chain, per token
_COMPONENTS = 30


def compare_models(models: Sequence[AnnData], plateau: float) -> pd.DataFrame:
    """Tabulate the models, best likelihood first, marking the simplest on the plateau as `selected`.

    The index is each model's place in the input. The chosen model's `note` says what is in doubt about it.
    """
    table = pd.DataFrame([model.uns.get("topics", {"tokens": None}) for model in models])
    if table["tokens"].isna().any() or table["tokens"].nunique() > 1:
        raise InputError("these are not all models of one matrix", "Give the outputs of `cisweave topics fit`")
    table["log_likelihood_per_token"] = per_token = table["log_likelihood"] / table["tokens"]
    table = table.sort_values(["log_likelihood", "topics"], ascending=[False, True])
    chosen = table["topics"][per_token >= per_token.max() - plateau].idxmin()
    table = table.assign(converged=table["drift"].abs() < _SETTLED, selected=table.index == chosen, note="")
    count, notes = table["topics"][chosen], []
    if count == table["topics"].max() > table["topics"].min():
        notes.append(f"The best count, {count}, is the largest that was tried, so more topics may fit better.")
    if not table["converged"][chosen]:
        notes.append(f"The likelihood of {count} topics had not settled after burn-in, so give it more iterations.")
    table.loc[chosen, "note"] = " ".join(notes)
    measures = ["log_likelihood", "log_likelihood_per_token", "arun", "cao", "mimno", "drift"]
    return table[["topics", *measures, "converged", "selected", "note"]]


def traces(models: Sequence[AnnData]) -> pd.DataFrame:
    """Give every model's log-likelihood per token, by sweep."""
    tables = [model.uns["trace"].assign(topics=model.uns["topics"]["topics"]) for model in models]
    table = pd.concat(tables).sort_values(["topics", "sweep"])
    per_token = table["log_likelihood"] / models[0].uns["topics"]["tokens"]
    return table[["topics", "sweep"]].assign(log_likelihood_per_token=per_token)


def finish_model(chosen: AnnData, models: Sequence[AnnData]) -> AnnData:
    """Keep the chosen model's open regions, and write their `varm["topic_scores"]`, and two `obsm` of the cells.

    `X_topic_zscores` is cisTopic's embedding. `X_pca` keeps the Hellinger distances between cells, averaged over all
    the models, so that what one chain splits by chance counts for little.
    """
    model = chosen[:, chosen.var["open_cells"] > 0].copy()
    model.var = with_coordinates(model.var)
    score_regions(model)
    model.obsm["X_topic_zscores"] = standardise(model.obsm["X_topics"], axis=1)
    ordered = sorted(models, key=lambda each: (each.uns["topics"]["topics"], each.uns["topics"]["seed"]))
    points = np.hstack([hellinger(cell_counts(each)) for each in ordered]) / np.sqrt(len(models))
    points -= points.mean(0)
    model.obsm["X_pca"] = points @ np.linalg.eigh(points.T @ points)[1][:, : -_COMPONENTS - 1 : -1]
    return model
