"""Gibbs sweeps over the forebrain matrix, in memory, against tomotopy."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import tomotopy
from scipy import sparse
from scipy.special import gammaln

from benchmarks.timing import DATA, Result, timed
from cisweave.io.matrix_market import read_matrix
from cisweave.topics.gibbs import Chain

SWEEPS, BETA = 50, 0.1


def measure(_: Path) -> Iterator[Result]:
    """Time three stretches of each chain."""
    folder = DATA / "atac/preissl2018_forebrain"
    is_open = sparse.csr_array(read_matrix(folder / "matrix.mtx.gz", folder / "regions.bed", None).X)
    for topics in (10, 30, 100):
        yield _compare(is_open[:, is_open.sum(0) > 0], topics)


def _compare(is_open: sparse.csr_array, topics: int) -> Result:
    chain = Chain(is_open, topics, alpha=50 / topics, beta=BETA, rng=np.random.default_rng(1))
    ours, _ = timed(lambda: [chain.sweep() for _ in range(SWEEPS)])

    peer = tomotopy.LDAModel(k=topics, alpha=50 / topics, eta=BETA, seed=1)
    peer.optim_interval = 0  # or it would learn alpha, which is more work and another model
    for regions in np.split(is_open.indices, is_open.indptr[1:-1]):
        peer.add_doc(list(map(str, regions)))
    peer.train(0, workers=1)
    theirs, _ = timed(lambda: peer.train(SWEEPS, workers=1))

    gap = 1 - chain.log_likelihood() / _log_likelihood(peer)
    job = f"{SWEEPS} Gibbs sweeps, {topics} topics"
    return Result(job, "tomotopy", theirs, ours, 5, f"log-likelihood {abs(gap):.2%} {'higher' if gap > 0 else 'lower'}")


def _log_likelihood(model: tomotopy.LDAModel) -> float:
    regions, topics = (np.concatenate([getattr(cell, field) for cell in model.docs]) for field in ("words", "topics"))
    counts, total = sparse.csr_array((np.ones(len(topics)), (topics, regions))), BETA * len(model.used_vocabs)
    return np.sum(gammaln(counts.data + BETA) - gammaln(BETA)) + np.sum(gammaln(total) - gammaln(counts.sum(1) + total))
