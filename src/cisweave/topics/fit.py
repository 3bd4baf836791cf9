"""Fits one topic model."""

import numpy as np
from anndata import AnnData
from scipy import sparse

from cisweave.core.errors import InputError
from cisweave.topics.gibbs import Chain
from cisweave.topics.options import MOST_TOPICS, SamplerOptions


def fit_topics(data: AnnData, topics: int, options: SamplerOptions, *, seed: int) -> AnnData:
    """Fit LDA to which regions are open (count above 0) in which cells.

    Gives the same cells and regions, without the counts, and writes:

    - `obsm["X_topics"]`: each cell's probabilities of the topics;
    - `varm["topic_counts"]`: each region's tokens in each topic, averaged over the sweeps after burn-in;
    - `obs["open_regions"]` and `var["open_cells"]`;
    - `uns["topics"]`: `topics`, `log_likelihood` (log P(regions | topics) at the last sweep) and `tokens`.

    Regions that are open in no cell take no part in the model.
    """
    if not 2 <= topics <= MOST_TOPICS:
        raise InputError(f"cannot fit {topics} topics", f"Choose from 2 to {MOST_TOPICS}")
    is_open = _binarise(data)
    open_cells = np.bincount(is_open.indices, minlength=data.n_vars)
    alpha = options.alpha / topics
    chain = Chain(is_open[:, open_cells > 0], topics, alpha=alpha, beta=options.beta, rng=np.random.default_rng(seed))
    by_cell, by_region = _average_counts(chain, options)

    model = AnnData(
        obs=data.obs.assign(open_regions=np.diff(is_open.indptr)), var=data.var.assign(open_cells=open_cells)
    )
    model.obsm["X_topics"] = (by_cell + alpha) / (by_cell + alpha).sum(1, keepdims=True)
    model.varm["topic_counts"] = np.zeros((data.n_vars, topics), np.float32)
    model.varm["topic_counts"][np.flatnonzero(open_cells)[chain.tokens.columns]] = by_region
    summary = {"topics": topics, "log_likelihood": chain.log_likelihood(), "tokens": is_open.nnz}
    model.uns = {**data.uns, "topics": summary}
    return model


def _binarise(data: AnnData) -> sparse.csr_array:
    if data.X is None or data.X.size == 0 or not data.X.min() >= 0 or data.X.max() == 0:
        raise InputError("X is empty, or holds values that are not counts", "Give raw counts of cells x regions")
    is_open = sparse.csr_array(data.X > 0)
    is_open.sum_duplicates()
    return is_open


def _average_counts(chain: Chain, options: SamplerOptions) -> tuple[np.ndarray, np.ndarray]:
    burn_in = options.iterations // 2 if options.burn_in is None else options.burn_in
    by_cell, by_region = np.zeros(chain.counts.by_cell.shape), np.zeros_like(chain.counts.by_region)
    for sweep in range(options.iterations):
        chain.sweep()
        if sweep >= burn_in:
            by_cell += chain.counts.by_cell
            by_region += chain.counts.by_region
    topics, recorded = chain.prior.topics, options.iterations - burn_in
    return by_cell[:, :topics] / recorded, by_region[:, :topics] / recorded
