"""The collapsed Gibbs sampler of LDA (Griffiths and Steyvers 2004), vectorised and still exact.

A token's topic is drawn in proportion to

    (region's count + beta) * (cell's count + alpha) / (topic's total + regions * beta).

Tokens of a batch share no cell and no region, so they are drawn independently but for the totals. Those
enter the draw as a lower bound, and a rejection step then corrects each token for the true total.
"""

from typing import NamedTuple

import numpy as np
from numpy import float32, uint64
from scipy import sparse
from scipy.special import gammaln

from cisweave.core import vector
from cisweave.core.kernel import inlined, kernel
from cisweave.core.vector import FLOATS, load, splat
from cisweave.topics.tokens import BATCH, TILE, Tokens, arrange

SLACK = 256  # tokens drawn between two refreshes of the bound, and so the most that a total can fall


class Counts(NamedTuple):
    """Tokens in each topic. The tables hold whole numbers, so float32 never drifts."""

    by_cell: np.ndarray
    by_region: np.ndarray
    totals: np.ndarray


class Prior(NamedTuple):
    """The number of topics, and the pseudocounts of a cell, a region and a topic's total."""

    topics: int
    alpha: float
    beta: float
    total: float


class Chain:
    """One Markov chain: a topic for each token, and the counts that follow from them."""

    def __init__(
        self, weights: sparse.csr_array, topics: int, *, alpha: float, beta: float, rng: np.random.Generator
    ) -> None:
        self.rng = rng
        self.prior = Prior(topics, float(alpha), float(beta), float(beta * weights.shape[1]))
        self.tokens = arrange(weights)
        self.assigned = rng.integers(topics, size=len(self.tokens.cell), dtype=np.min_scalar_type(topics - 1))
        self._vectors = (0,) * -(-topics // FLOATS)  # a tuple, whose length is a constant to the compiler
        width = len(self._vectors) * FLOATS
        by_cell, by_region = (vector.aligned_zeros((rows, width), float32) for rows in weights.shape)
        self.counts = Counts(by_cell, by_region, np.zeros(width, np.int64))
        self._scratch = vector.aligned_zeros((2, width), float32)
        _tally(self.tokens, self.assigned, self.counts)

    def sweep(self) -> None:
        """Draw every token's topic once."""
        seed = self.rng.integers(2**64, dtype=uint64)
        _sweep(self.tokens, self.assigned, self.counts, self.prior, seed, self._scratch, self._vectors)

    def restore(self, assigned: np.ndarray, sweeps: int) -> None:
        """Put a new chain where one of the same seed was after some sweeps."""
        self.assigned[:] = assigned
        self.rng.integers(2**64, size=sweeps, dtype=uint64)
        for table in self.counts:
            table[:] = 0
        _tally(self.tokens, self.assigned, self.counts)

    def log_likelihood(self) -> float:
        """Give log P(regions | topic assignments)."""
        topics, _, beta, total = self.prior
        times = _histogram(self.counts.by_region.ravel(), int(self.counts.by_region.max()))
        regions = times @ (gammaln(np.arange(len(times)) + beta) - gammaln(beta))
        return float(regions + np.sum(gammaln(total) - gammaln(self.counts.totals[:topics] + total)))


@kernel
def _tally(tokens: Tokens, assigned: np.ndarray, counts: Counts) -> None:
    for tile in range(len(tokens.tiles) - 1):
        for token in range(tokens.tiles[tile], tokens.tiles[tile + 1]):
            counts.by_cell[tile * TILE + tokens.cell[token], assigned[token]] += 1
            counts.by_region[tokens.region[token], assigned[token]] += 1
            counts.totals[assigned[token]] += 1


@kernel
def _histogram(counts: np.ndarray, largest: int) -> np.ndarray:
    times = np.zeros(largest + 1, np.int64)
    for count in counts:
        times[np.uint32(count)] += 1
    return times


@kernel
def _sweep(
    tokens: Tokens,
    assigned: np.ndarray,
    counts: Counts,
    prior: Prior,
    seed: uint64,
    scratch: np.ndarray,
    vectors: tuple[int, ...],
) -> None:
    # Indices are unsigned throughout, which spares numba's test for negative ones.
    cell, region, batch_sizes, tiles, _ = tokens
    by_cell, by_region, totals = counts.by_cell.ravel(), counts.by_region.ravel(), counts.totals
    inverse_bound, running = scratch[0], scratch[1]
    width, one = uint64(len(vectors) * FLOATS), float32(1)
    dice, chance = np.empty(SLACK, float32), np.empty(SLACK, float32)
    proposed, cumulative = np.empty(BATCH, np.uint32), np.empty(prior.topics)
    first, used, sure = uint64(0), uint64(SLACK), one
    tile = 0
    for size in batch_sizes:
        while first >= tiles[tile + 1]:
            tile += 1
        base = uint64(tile * TILE)
        if used + size > SLACK:
            used, sure = uint64(0), _bound_totals(totals, prior, inverse_bound)
            _roll(seed, first, dice, chance)
        batch = range(uint64(size))
        for i in batch:
            old = uint64(assigned[first + i])
            by_cell[(base + cell[first + i]) * width + old] -= one
            by_region[region[first + i] * width + old] -= one
        for i in batch:
            cell_row, region_row = (base + cell[first + i]) * width, region[first + i] * width
            _weigh(by_cell, cell_row, by_region, region_row, inverse_bound, prior, running, len(vectors))
            proposed[i] = _draw(running, len(vectors), dice[used + i])
        for i in batch:
            token, new = first + i, uint64(proposed[i])
            totals[assigned[token]] -= 1
            if new >= prior.topics or (
                chance[used + i] >= sure and chance[used + i] * inverse_bound[new] * (totals[new] + prior.total) >= 1
            ):
                die = _random(~seed, token) * 2.0**-64
                new = _redraw(counts, base + cell[token], region[token], prior, die, cumulative)
            assigned[token] = new
            by_cell[(base + cell[token]) * width + new] += one
            by_region[region[token] * width + new] += one
            totals[new] += 1
        first += uint64(size)
        used += uint64(size)


@inlined
def _bound_totals(totals: np.ndarray, prior: Prior, inverse_bound: np.ndarray) -> float32:
    """Bound the totals for the next tokens, and give the chance below which every draw is accepted."""
    largest = float32(0)
    for topic in range(prior.topics):
        inverse_bound[topic] = float32(1) / float32(max(totals[topic] - SLACK, 0) + prior.total)
        largest = max(largest, inverse_bound[topic])
    return float32(1 / (1 + 2 * SLACK * largest))


@inlined
def _weigh(
    by_cell: np.ndarray,
    cell_row: uint64,
    by_region: np.ndarray,
    region_row: uint64,
    inverse_bound: np.ndarray,
    prior: Prior,
    running: np.ndarray,
    vectors: int,
) -> None:
    """Weigh the topics a vector at a time, and keep each lane's running sum."""
    total = splat(float32(0))
    for index in range(vectors):
        start = uint64(index * FLOATS)
        in_cell = load(by_cell, cell_row + start) + splat(float32(prior.alpha))
        in_region = load(by_region, region_row + start) + splat(float32(prior.beta))
        weight = in_cell * in_region * load(inverse_bound, start)
        total = total + weight if index else weight
        vector.store(running, start, total)


@inlined
def _draw(running: np.ndarray, vectors: int, die: float32) -> uint64:
    """Choose a lane by its sum, and then a topic within that lane."""
    cumulative = load(running, (vectors - 1) * FLOATS)
    cumulative = cumulative + vector.shift(cumulative, 1)
    cumulative = cumulative + vector.shift(cumulative, 2)
    cumulative = cumulative + vector.shift(cumulative, 4)
    cumulative = cumulative + vector.shift(cumulative, 8)
    target = splat(die) * vector.last(cumulative)
    lane = uint64(vector.count_bits(vector.lanes_below(cumulative, target)))
    within_lane, passed = target - vector.shift(cumulative, 1), uint64(0)
    for index in range(vectors - 1):
        passed += vector.lanes_below(load(running, index * FLOATS), within_lane) >> lane & uint64(1)
    return passed * uint64(FLOATS) + lane


@kernel
def _redraw(counts: Counts, cell: int, region: int, prior: Prior, die: float, cumulative: np.ndarray) -> uint64:
    """Draw from the true conditional, after a rejection."""
    total = 0.0
    for topic in range(prior.topics):
        in_cell = counts.by_cell[cell, topic] + prior.alpha
        in_region = counts.by_region[region, topic] + prior.beta
        total += in_cell * in_region / (counts.totals[topic] + prior.total)
        cumulative[topic] = total
    return uint64(np.searchsorted(cumulative[:-1], die * total))


@inlined
def _roll(seed: uint64, first: uint64, dice: np.ndarray, chance: np.ndarray) -> None:
    """Give each of the next tokens two uniform numbers: one to draw with, one to accept with."""
    for i in range(uint64(SLACK)):
        bits = _random(seed, first + i)
        dice[i] = float32(np.int32(bits >> uint64(40))) * float32(2.0**-24)
        chance[i] = float32(np.int32(bits & uint64(0xFFFFFF))) * float32(2.0**-24)


@inlined
def _random(seed: uint64, counter: uint64) -> uint64:
    """Give the counter-th output of SplitMix64 (Steele et al. 2014)."""
    bits = seed + counter * uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> uint64(30)) * uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> uint64(27)) * uint64(0x94D049BB133111EB)
    return bits ^ bits >> uint64(31)
