"""Fits one topic model."""

import hashlib
from itertools import pairwise

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse

from cisweave.core.errors import InputError, examples
from cisweave.core.intervals import chromosomes_of
from cisweave.core.names import is_among
from cisweave.topics import metrics
from cisweave.topics.fold import fold_in
from cisweave.topics.gibbs import Chain
from cisweave.topics.model import topic_probabilities
from cisweave.topics.options import MOST_TOPICS, SamplerOptions
from cisweave.topics.weights import token_weights

_TRACED = 50  # sweeps at which the likelihood is taken


def fit_topics(data: AnnData, topics: int, options: SamplerOptions, *, seed: int) -> AnnData:
    """Fit LDA to which regions are open (count above 0) in which cells.

    Gives the same cells and regions, without the counts, and writes:

    - `obsm["X_topics"]`: each cell's probabilities of the topics;
    - `varm["topic_counts"]`: each region's tokens in each topic, averaged over the sweeps after burn-in;
    - `obs["tokens"]`, `var["open_cells"]` and `var["modelled"]`;
    - `uns["topics"]`: `topics`, `tokens`, `seed`, the priors, `log_likelihood` (log P(regions | topics) at the last
      sweep), `drift` (its rise per token from the first half of the recorded sweeps to the second), and the metrics;
    - `uns["trace"]`: the log-likelihood along the way.

    Regions on excluded chromosomes are not modelled, but are shared out among the finished topics.
    """
    fit = Fit(data, topics, options, seed=seed)
    while fit.sweeps < options.iterations:
        fit.sweep()
    return fit.model()


class Fit:
    """A fit under way, which can be saved and taken up again. It keeps no copy of the matrix."""

    def __init__(self, data: AnnData, topics: int, options: SamplerOptions, *, seed: int) -> None:
        if not 2 <= topics <= MOST_TOPICS:
            raise InputError(f"cannot fit {topics} topics", f"Choose from 2 to {MOST_TOPICS}")
        self.topics, self.options, self.seed, self.sweeps = topics, options, seed, 0
        self._burn_in = options.iterations // 2 if options.burn_in is None else options.burn_in
        self._frame, weights, self._excluded = _split(data, options)
        rng = np.random.default_rng(seed)
        self._chain = Chain(weights, topics, alpha=options.alpha / topics, beta=options.beta, rng=rng)
        counts = self._chain.counts
        self._sums = {"by_cell": np.zeros(counts.by_cell.shape), "by_region": np.zeros_like(counts.by_region)}
        self._trace = np.full(options.iterations, np.nan)

    def sweep(self) -> None:
        """Go one sweep further."""
        self._chain.sweep()
        self.sweeps += 1
        if self.sweeps > self._burn_in:
            self._sums["by_cell"] += self._chain.counts.by_cell
            self._sums["by_region"] += self._chain.counts.by_region
        if not (self.options.iterations - self.sweeps) % max(self.options.iterations // _TRACED, 1):
            self._trace[self.sweeps - 1] = self._chain.log_likelihood()

    def state(self) -> dict[str, np.ndarray]:
        """Give what `restore` needs."""
        progress = {"identity": np.array(self._identity()), "sweeps": np.array(self.sweeps), "trace": self._trace}
        return progress | self._sums | {"assigned": self._chain.assigned}

    def restore(self, state: dict[str, np.ndarray]) -> None:
        """Go on from where the same fit was saved, to the very model that it would have reached."""
        if state.get("identity") != self._identity():
            raise InputError("is no checkpoint of this matrix, topic count, seed and options", "Name another file")
        self.sweeps, self._trace = int(state["sweeps"]), state["trace"]
        self._sums = {name: state[name] for name in self._sums}
        self._chain.restore(state["assigned"], self.sweeps)

    def model(self) -> AnnData:
        """Give the finished model."""
        options, tokens, model = self.options, self._chain.tokens, self._frame.copy()
        by_cell, by_region = (total[:, : self.topics] / (self.sweeps - self._burn_in) for total in self._sums.values())
        model.obsm["X_topics"] = topic_probabilities(by_cell, options.alpha)
        modelled, totals = model.var["modelled"].to_numpy(), by_region.sum(0, dtype=float) + self._chain.prior.total
        counts = model.varm["topic_counts"] = np.zeros((model.n_vars, self.topics), np.float32)
        counts[np.flatnonzero(modelled)[tokens.columns]] = by_region
        counts[~modelled] = fold_in(self._excluded, model.obsm["X_topics"] / totals, options.beta)

        probabilities = (by_region + options.beta) / totals
        top = np.argsort(-by_region, axis=0, kind="stable")[: metrics.TOP_REGIONS].T
        is_open = tokens.open_cells(top)
        coherence = np.array([metrics.coherence(is_open[:, regions]) for regions in top])
        trace = pd.DataFrame({"sweep": np.arange(self.sweeps) + 1, "log_likelihood": self._trace}).dropna()
        recorded = trace["log_likelihood"][trace["sweep"] > self._burn_in]
        half = len(recorded) // 2
        model.uns["trace"], model.uns["coherence"] = trace.reset_index(drop=True), coherence
        model.uns["topics"] = {
            "topics": self.topics,
            "seed": self.seed,
            "tokens": len(tokens.cell),
            "alpha": options.alpha,
            "beta": options.beta,
            "log_likelihood": self._trace[-1],
            "drift": (recorded.tail(half).mean() - recorded.head(half).mean()) / len(tokens.cell),
            "arun": metrics.arun(by_cell, probabilities),
            "cao": metrics.cao(probabilities),
            "mimno": np.sort(coherence)[-metrics.BEST_TOPICS :].mean(),
        }
        return model

    def _identity(self) -> str:
        digest = hashlib.sha256(f"{self.topics} {self.seed} {self._frame.shape} {self.options!r}".encode())
        for array in self._chain.tokens:
            digest.update(array.data)
        return digest.hexdigest()


def _split(data: AnnData, options: SamplerOptions) -> tuple[AnnData, sparse.csr_array, sparse.csr_array]:
    """Give the cells and regions, the tokens to model, and the other regions' tokens as regions x cells."""
    weights, open_cells = token_weights(data, options.beta_levels), np.zeros(data.n_vars, np.int64)
    for first in range(0, weights.nnz, step := 1 << 22):
        is_open = weights.data[first : first + step] > 0
        open_cells += np.bincount(weights.indices[first : first + step][is_open], minlength=data.n_vars)
    chromosomes = chromosomes_of(data.var)
    excluded = [name for name in chromosomes.unique() if is_among(name, options.exclude_chromosomes)]
    if not (modelled := (open_cells > 0) & ~chromosomes.isin(excluded).to_numpy()).any():
        raise InputError(f"every open region is on an excluded chromosome ({examples(excluded)})", "Exclude fewer")
    kept, others = weights[:, modelled], weights[:, ~modelled].T.tocsr()
    kept.eliminate_zeros()
    tokens = [kept.data[first:stop].sum(dtype=np.int64) for first, stop in pairwise(kept.indptr)]
    cells, regions = data.obs.assign(tokens=tokens), data.var.assign(open_cells=open_cells, modelled=modelled)
    return AnnData(obs=cells, var=regions, uns=dict(data.uns)), kept, others
