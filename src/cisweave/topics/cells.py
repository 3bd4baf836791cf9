"""Clusters and draws a model's cells, and tests its topics against their labels."""

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import stats
from scipy.cluster import hierarchy
from sklearn.metrics import pairwise_distances_argmin

from cisweave.core.graph import Graph, named_by_size
from cisweave.core.harmony import harmonise
from cisweave.core.labels import labels_in
from cisweave.core.options import GraphOptions
from cisweave.core.stats import benjamini_hochberg, rank_sum
from cisweave.topics.doublets import doublet_scores
from cisweave.topics.model import cell_counts
from cisweave.topics.options import CellOptions

_WARD_CELLS = 10_000  # Ward's linkage holds every distance between them
_MOST_LABELS = 100  # a column with more holds names or numbers, not groups


def cluster_cells(model: AnnData, options: CellOptions, graph: GraphOptions, *, seed: int) -> None:
    """Write the `obs` columns `leiden`, `ward`, `cluster` and `doublet_score`, and the maps in `obsm`.

    Those are `X_umap`, `X_diffmap` and if asked `X_tsne`, all of `X_pca` or, with a batch, of `X_harmony`.
    Columns of those names that the cells had are kept, as `given_leiden` and so on.
    """
    given = {name: f"given_{name}" for name in ("doublet_score", "leiden", "ward", "cluster")}
    cells = model.obs.drop(columns=[name for name in given if given[name] in model.obs]).rename(columns=given)
    points, column = model.obsm["X_pca"], given.get(options.labels.lower(), options.labels)
    if options.batch:
        points = model.obsm["X_harmony"] = harmonise(points, labels_in(cells, options.batch).to_frame(), seed)
    neighbours = Graph(points, graph.neighbours, seed)
    found = {"leiden": neighbours.leiden(graph.resolution)}
    found["ward"] = ward(points, options.ward_clusters or len(set(found["leiden"])), seed)
    found["cluster"] = found.get(options.labels.lower()) or list(labels_in(cells, column))
    samples = cells["sample"] if "sample" in cells else np.zeros(len(cells))
    model.obs = cells.assign(doublet_score=doublet_scores(cell_counts(model), samples, seed), **found)
    model.obsm["X_umap"], model.obsm["X_diffmap"] = neighbours.umap(), neighbours.diffusion_map()
    if options.tsne:
        model.obsm["X_tsne"] = neighbours.tsne()


def ward(points: np.ndarray, clusters: int, seed: int) -> list[str]:
    """Cut Ward's tree. Of very many cells it holds a sample, and the others join the nearest centroid."""
    if len(points) < 2:
        return ["c1"] * len(points)
    sample = np.sort(np.random.default_rng(seed).permutation(len(points))[:_WARD_CELLS])
    cut = hierarchy.fcluster(hierarchy.ward(points[sample]), clusters, "maxclust") - 1
    found = pairwise_distances_argmin(points, pd.DataFrame(points[sample]).groupby(cut).mean().to_numpy())
    found[sample] = cut
    return named_by_size(found)


def label_tests(model: AnnData, topics: list[str]) -> pd.DataFrame:
    """Test whether each topic is higher in each label's cells than in the rest, by ranks, in every column of labels."""
    columns = model.obs.select_dtypes(["object", "category", "string"]).columns.drop(["leiden", "ward"], "ignore")
    values, tables = model.obsm["X_topics"], []
    for column in columns:
        labels = labels_in(model.obs, column)
        is_tested = 2 <= labels.nunique() <= min(_MOST_LABELS, model.n_obs / 2)
        for label in sorted(set(labels) - {""}) if is_tested else []:
            inside = (labels == label).to_numpy()
            auc, z = np.transpose([rank_sum(topic[inside], topic[~inside]) for topic in values.T])
            table = {"topic": topics, "column": column, "label": label, "cells": inside.sum()}
            means = {"mean": values[inside].mean(0), "mean_elsewhere": values[~inside].mean(0)}
            tables.append(pd.DataFrame(table | means | {"auc": auc, "z": z}))
    empty = pd.DataFrame(columns=["topic", "column", "label", "cells", "mean", "mean_elsewhere", "auc", "z"])
    tests = pd.concat(tables or [empty]).sort_values("z", ascending=False, kind="stable", ignore_index=True)
    tests["pvalue"] = stats.norm.sf(tests["z"].astype(float))
    return tests.assign(qvalue=benjamini_hochberg(tests["pvalue"].to_numpy()))
