from itertools import product

import numpy as np
import pytest
from scipy import sparse, stats
from scipy.special import gammaln, softmax

from benchmarks.sampler import forebrain, peer_log_likelihood, start_chains
from cisweave.topics.gibbs import Chain
from cisweave.topics.tokens import TILE


def tally(rows, assigned, topics):
    return np.bincount(rows.astype(int) * topics + assigned, minlength=(rows.max() + 1) * topics).reshape(-1, topics)


def log_evidence(counts, prior):
    """Give the Dirichlet-multinomial log probability of each row's draws, summed."""
    total = prior * counts.shape[1]
    return np.sum(gammaln(counts + prior) - gammaln(prior)) + np.sum(gammaln(total) - gammaln(counts.sum(1) + total))


@pytest.mark.parametrize(
    ("is_open", "topics"),
    [([[1, 1, 0], [0, 1, 1], [1, 0, 1]], 2), ([[1, 1], [1, 0], [0, 1]], 3), ([[1, 1]], 19), ([[1], [1]], 35)],
)
def test_visits_each_state_as_often_as_the_enumerated_posterior_says(rng, is_open, topics):
    chain = Chain(sparse.csr_array(is_open), topics, alpha=0.7, beta=0.4, rng=rng)
    cell, region = chain.tokens.cell, chain.tokens.region
    states = np.array(list(product(range(topics), repeat=len(cell))))
    posterior = softmax(
        [log_evidence(tally(cell, z, topics), 0.7) + log_evidence(tally(region, z, topics).T, 0.4) for z in states]
    )
    visits = np.zeros((topics,) * len(cell))
    for _ in range(30_000):
        for _ in range(5):  # so that the draws are all but independent
            chain.sweep()
        visits[tuple(chain.assigned)] += 1
    assert stats.chisquare(visits.ravel(), posterior * visits.sum()).pvalue > 0.001


@pytest.mark.parametrize("topics", [2, 16, 17, 300])
def test_the_counts_and_likelihood_follow_from_the_assignments(rng, topics):
    weights = rng.binomial(2, np.linspace(0.01, 0.2, 40), (3 * TILE + 9, 40))
    weights[TILE : 2 * TILE], weights[-1] = 0, 1
    chain = Chain(sparse.csr_array(weights), topics, alpha=1, beta=0.1, rng=rng)
    for _ in range(5):
        chain.sweep()
    cell, region, _, tiles, columns = chain.tokens
    cell = cell + np.repeat(np.arange(4) * TILE, np.diff(tiles).astype(int))
    by_region = tally(region, chain.assigned, topics)
    np.testing.assert_array_equal(sparse.coo_array((np.ones(len(cell)), (cell, columns[region]))).toarray(), weights)
    np.testing.assert_array_equal(chain.counts.by_cell[:, :topics], tally(cell, chain.assigned, topics))
    np.testing.assert_array_equal(chain.counts.by_region[:, :topics], by_region)
    assert by_region.sum(0).all()
    assert chain.log_likelihood() == pytest.approx(log_evidence(by_region.T, 0.1))


@pytest.mark.parametrize("topics", [20, 1000])
def test_keeps_at_most_ten_bytes_a_token(rng, topics):
    chain = Chain(sparse.csr_array(rng.random((500, 4000)) < 0.05), topics, alpha=1, beta=0.1, rng=rng)
    assert sum(each.nbytes for each in (*chain.tokens, chain.assigned)) <= 10 * len(chain.assigned)


@pytest.mark.usefixtures("data")
def test_reaches_tomotopys_likelihood_on_the_forebrain(rng):
    (chain, peer), sweeps = start_chains(forebrain(), 20, rng), 150
    for _ in range(sweeps):
        chain.sweep()
    peer.train(sweeps, workers=1)
    assert chain.log_likelihood() == pytest.approx(peer_log_likelihood(peer), rel=0.005)
