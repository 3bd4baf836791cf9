"""Gibbs sweeps over the forebrain matrix, in memory, against tomotopy."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import tomotopy
from scipy import sparse
from scipy.special import gammaln

from benchmarks.timing import DATA, Result, timed
from cisweave.io.matrices import read_matrix
from cisweave.topics.gibbs import Chain

SWEEPS, BETA = 50, 0.1


def measure(_: Path) -> Iterator[Result]:
    """Time three stretches of each chain."""
    is_open = forebrain()
    for topics in (10, 30, 100):
        yield _compare(is_open, topics)


def forebrain() -> sparse.csr_array:
    """Read the matrix, less the regions that are open in no cell."""
    folder = DATA / "atac/preissl2018_forebrain"
    is_open = sparse.csr_array(read_matrix(folder / "matrix.mtx.gz", folder / "regions.bed", None).X)
    return is_open[:, is_open.sum(0) > 0]


def start_chains(is_open: sparse.csr_array, topics: int, rng: np.random.Generator) -> tuple[Chain, tomotopy.LDAModel]:
    """Set up the same model in both samplers."""
    peer = tomotopy.LDAModel(k=topics, alpha=50 / topics, eta=BETA, seed=1)
    peer.optim_interval = 0  # or it would learn alpha, which is more work and another model
    for regions in np.split(is_open.indices, is_open.indptr[1:-1]):
        peer.add_doc(list(map(str, regions)))
    peer.train(0, workers=1)
    return Chain(is_open, topics, alpha=50 / topics, beta=BETA, rng=rng), peer


def _compare(is_open: sparse.csr_array, topics: int) -> Result:
    chain, peer = start_chains(is_open, topics, np.random.default_rng(1))
    ours, _ = timed(lambda: [chain.sweep() for _ in range(SWEEPS)])
    theirs, _ = timed(lambda: peer.train(SWEEPS, workers=1))
    gap = 1 - chain.log_likelihood() / peer_log_likelihood(peer)
    job = f"{SWEEPS} Gibbs sweeps, {topics} topics"
    return Result(job, "tomotopy", theirs, ours, 5, f"log-likelihood {abs(gap):.2%} {'higher' if gap > 0 else 'lower'}")


def peer_log_likelihood(model: tomotopy.LDAModel) -> float:
    """Give log P(regions | topic assignments), as `Chain.log_likelihood` does."""
    regions, topics = (np.concatenate([getattr(cell, field) for cell in model.docs]) for field in ("words", "topics"))
    counts, total = sparse.csr_array((np.ones(len(topics)), (topics, regions))), BETA * len(model.used_vocabs)
    return np.sum(gammaln(counts.data + BETA) - gammaln(BETA)) + np.sum(gammaln(total) - gammaln(counts.sum(1) + total))
