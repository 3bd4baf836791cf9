"""Shares new tokens out among topics that stay as they are."""

import numpy as np
from scipy import sparse

from cisweave.core.kernel import kernel

_ROUNDS = 50


def fold_in(weights: sparse.csr_array, fixed: np.ndarray, prior: float) -> np.ndarray:
    """Give each row's expected tokens in each topic, by expectation-maximisation.

    A token goes to a topic in proportion to its row's count there plus `prior`, times its column's value in `fixed`.
    """
    offsets, columns = weights.indptr.astype(np.int64), weights.indices.astype(np.int32, copy=False)
    return _fold_in(offsets, columns, weights.data, np.ascontiguousarray(fixed, np.float32), np.float32(prior))


@kernel
def _fold_in(
    offsets: np.ndarray, columns: np.ndarray, weights: np.ndarray, fixed: np.ndarray, prior: np.float32
) -> np.ndarray:
    topics = fixed.shape[1]
    counts = np.zeros((len(offsets) - 1, topics), np.float32)
    for row in range(len(counts)):
        # Both layouts are kept so that neither loop sums along its vector, whose rounding would depend on the CPU.
        by_token = fixed[columns[offsets[row] : offsets[row + 1]]]
        by_topic = by_token.T.copy()
        for _ in range(_ROUNDS):
            totals, pull = np.zeros(len(by_token), np.float32), np.zeros(topics, np.float32)
            for topic in range(topics):
                current = counts[row, topic] + prior
                for token in range(len(totals)):
                    totals[token] += current * by_topic[topic, token]
            for token in range(len(totals)):
                scale = np.float32(weights[offsets[row] + token]) / totals[token]
                for topic in range(topics):
                    pull[topic] += scale * by_token[token, topic]
            for topic in range(topics):
                counts[row, topic] = (counts[row, topic] + prior) * pull[topic]
    return counts
