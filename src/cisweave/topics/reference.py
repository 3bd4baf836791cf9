"""Holds new cells, and new topics, against a model that was fitted before."""

import json

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse
from sklearn.neighbors import NearestNeighbors

from cisweave.core.errors import InputError, examples
from cisweave.core.intervals import with_coordinates
from cisweave.core.overlap import RegionIndex
from cisweave.topics.aucell import in_topics
from cisweave.topics.fold import fold_in
from cisweave.topics.model import cell_counts, hellinger, region_probabilities, topic_names, topic_probabilities
from cisweave.topics.weights import token_weights

_NEIGHBOURS = 15


def match_regions(regions: pd.DataFrame, reference: AnnData, places: pd.DataFrame) -> sparse.csr_array:
    """Give regions x the reference's regions, with 1 where two stand for each other.

    `places` holds the reference's regions in the genome of the others, under their names.
    """
    own, placed = RegionIndex(places).matches(regions)
    if not len(own):
        problem = f"no region ({examples(regions.index)}) overlaps one of the reference's ({examples(places.index)})"
        raise InputError(problem, "Use a reference of this genome, or give a chain file from its genome to this one")
    theirs = reference.var_names.get_indexer(places.index)[placed]
    # A region that the reference has too stands for no other, though they may overlap.
    is_same = regions.index[own] == reference.var_names[theirs]
    kept = is_same | ~np.isin(own, own[is_same])
    return sparse.csr_array((np.ones(kept.sum(), bool), (own[kept], theirs[kept])), (len(regions), reference.n_vars))


def project(data: AnnData, reference: AnnData, places: pd.DataFrame) -> AnnData:
    """Give new cells' `obsm["X_topics"]` in the reference's topics, which stay as they are.

    If the reference is clustered, the nearest of its cells also give each a `reference_cluster`, the share of them
    that are in it as `confidence`, and a place in its `X_umap`.
    """
    if data.uns.get("values") != reference.uns.get("values"):
        raise InputError("one is of accessibility and the other of methylation", "Use a reference of the same kind")
    levels = json.loads(reference.uns.get("cisweave", {}).get("parameters", "{}")).get("beta_levels", 1)
    modelled, alpha = reference.var["modelled"].to_numpy(), reference.uns["topics"]["alpha"]
    matches = match_regions(with_coordinates(data.var), reference, places)[:, modelled].astype(np.uint8)
    weights = token_weights(data, levels) @ matches
    np.minimum(weights.data, levels, out=weights.data)
    fixed = region_probabilities(reference)[modelled]
    # Only the regions that the new matrix has could have been seen in it.
    fixed /= fixed[matches.sum(0) > 0].sum(0)
    counts = fold_in(weights, fixed, alpha / fixed.shape[1]).astype(float)
    projected = AnnData(obs=data.obs.assign(tokens=counts.sum(1).round().astype(np.int64)))
    projected.obsm["X_topics"] = topic_probabilities(counts, alpha)
    if "cluster" in reference.obs:
        finder = NearestNeighbors(n_neighbors=min(_NEIGHBOURS, reference.n_obs), algorithm="brute")
        nearest = finder.fit(hellinger(cell_counts(reference))).kneighbors(hellinger(counts), return_distance=False)
        names, codes = np.unique(reference.obs["cluster"].to_numpy(str), return_inverse=True)
        votes = (codes[nearest][..., None] == np.arange(len(names))).mean(1) * (counts.sum(1, keepdims=True) > 0)
        projected.obs["reference_cluster"] = np.where(votes.any(1), names[votes.argmax(1)], "")
        projected.obs["confidence"] = votes.max(1)
        projected.obsm["X_umap"] = np.median(reference.obsm["X_umap"][nearest], axis=1)
    return projected


def compare_topics(
    model: AnnData, chosen: np.ndarray, reference: AnnData, theirs: np.ndarray, places: pd.DataFrame
) -> pd.DataFrame:
    """Score each reference topic's regions in each topic by AUCell, and count the regions that the two share.

    `chosen` and `theirs` tell which regions each model's topics have.
    """
    carried = match_regions(model.var, reference, places) @ theirs
    signatures = dict(zip(topic_names(reference, "reference"), map(np.flatnonzero, carried.T), strict=True))
    table = in_topics(model, signatures, topic_names(model, "atac")).rename(columns={"signature": "reference_topic"})
    return table.assign(shared_regions=(chosen.T.astype(np.float32) @ carried).astype(np.int64).ravel()[table.index])
