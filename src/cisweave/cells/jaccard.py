"""SnapATAC's Jaccard index between cells, less what their coverage explains (Fang et al. 2021)."""

from typing import Any

import numpy as np
from scipy import sparse

from cisweave.core.counts import blocks, column_sums, read_blocks
from cisweave.core.stats import standardise

_LANDMARKS = 1000
_USUAL = 1.5  # Z-scores of log coverage within which a bin is kept


def jaccard_residuals(is_open: Any, rows: np.ndarray, is_allowed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Give cells x landmarks, and the landmarks' rows. Those are evenly spaced cells, so no matrix holds all pairs."""

    def read(some: np.ndarray) -> Any:
        return read_blocks(is_open, some, len(is_allowed) // 16)  # few bins are open

    cells = column_sums(read(rows))
    seen = np.flatnonzero(is_allowed & (cells > 0))
    usual = seen[np.abs(standardise(np.log(cells[seen]), axis=0)) <= _USUAL] if len(seen) else seen
    chosen = np.linspace(0, len(rows) - 1, min(_LANDMARKS, len(rows))).astype(int)
    landmarks = sparse.vstack([block[:, usual] for block in read(rows[chosen])]).T.tocsr()
    shared, sizes = [], []
    for block in read(rows):
        shared.append(((block := block[:, usual]) @ landmarks).toarray().astype(np.float32))
        sizes.append(np.ravel(block.sum(1)))
    index, own = np.vstack(shared), np.concatenate(sizes).astype(np.float32)[:, None]

    def jaccard(both: np.ndarray, some: np.ndarray) -> np.ndarray:
        return both / np.maximum(own[some] + own[chosen].T - both, 1)

    def expected(some: np.ndarray) -> np.ndarray:
        return jaccard(own[some] * own[chosen].T / max(len(usual), 1), some)

    is_pair = ~np.eye(len(chosen), dtype=bool)
    powers = np.vander(expected(chosen)[is_pair].astype(float), 3)
    curve = np.linalg.lstsq(powers, jaccard(index[chosen], chosen)[is_pair])[0]
    for block in blocks(*index.shape):
        index[block] = jaccard(index[block], block) - np.polyval(curve, expected(block))
    index[chosen, np.arange(len(chosen))] = 0
    return index, rows[chosen]
