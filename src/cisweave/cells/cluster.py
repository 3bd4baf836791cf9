"""Embeds and clusters cells by their methylation in bins."""

import numpy as np
from anndata import AnnData
from sklearn.utils.extmath import randomized_svd

from cisweave.cells.features import posterior_rates, variable_features
from cisweave.cells.options import EmbeddingOptions
from cisweave.core.errors import InputError
from cisweave.core.graph import Graph
from cisweave.core.labels import labels_in
from cisweave.core.names import is_autosome
from cisweave.core.options import GraphOptions
from cisweave.core.stats import standardise

_CONTEXTS = ("CG", "CH")


def cluster_methylomes(bins: AnnData, options: EmbeddingOptions, graph: GraphOptions, *, seed: int) -> AnnData:
    """Give the cells that are deep enough, or that the user labelled, with their types.

    `X` holds the normalised posterior rates of the variable autosomal bins, mCG then mCH. Writes `obsm["X_pca"]`
    (each context's components, side by side), `obsm["X_umap"]` and `obs["cluster"]`.
    """
    if not {f"{kind}_{context}" for kind in ("mc", "cov") for context in _CONTEXTS} <= set(bins.layers):
        raise InputError("the matrix lacks methylation layers", "Give the bins.h5ad of `cisweave matrix allc`")
    bins = bins[_kept_cells(bins, options), bins.var["chrom"].map(is_autosome).to_numpy(bool)]
    rates, features, components = [], [], []
    for context in _CONTEXTS:
        methylated, coverage = (np.asarray(bins.layers[f"{kind}_{context}"]) for kind in ("mc", "cov"))
        if len(usable := np.flatnonzero(_deep_enough(coverage.sum(0), options.min_depth))):
            posterior = posterior_rates(methylated[:, usable], coverage[:, usable])
            variable = variable_features(posterior, coverage[:, usable], options.features)
            rates.append(posterior[:, variable])
            features += [f"m{context}:{name}" for name in bins.var_names[usable[variable]]]
            components.append(_principal_components(rates[-1], options.components, seed))
    if not rates:
        raise InputError("no cell has a call on an autosome", "Check the ALLC files against the genome")
    cells = AnnData(np.hstack(rates), bins.obs.copy(), uns=dict(bins.uns), obsm={"X_pca": np.hstack(components)})
    cells.var_names = features
    neighbours = Graph(cells.obsm["X_pca"], graph, seed)
    cells.obsm["X_umap"] = neighbours.umap()
    cells.obs["cluster"] = labels_in(cells.obs, options.labels) if options.labels else neighbours.leiden()
    return cells


def _kept_cells(bins: AnnData, options: EmbeddingOptions) -> np.ndarray:
    if not options.labels:
        return _deep_enough(bins.layers["cov_CG"].sum(1) + bins.layers["cov_CH"].sum(1), options.min_depth)
    return (labels_in(bins.obs, options.labels) != "").to_numpy()


def _deep_enough(calls: np.ndarray, share: float) -> np.ndarray:
    return (calls > 0) & (calls >= share * np.median(calls[calls > 0])) if calls.any() else calls > 0


def _principal_components(rates: np.ndarray, count: int, seed: int) -> np.ndarray:
    """Project standardised features. Components keep their variance, so a context of mere noise weighs little."""
    left, singular, _ = randomized_svd(standardise(rates, axis=0), min(count, *rates.shape), random_state=seed)
    return left * singular
