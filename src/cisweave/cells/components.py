"""Principal components, and how many of them stand above the noise."""

import numpy as np
from sklearn.utils.extmath import randomized_svd

_SOUGHT, _MOST = 100, 50


def principal_components(values: np.ndarray, gain: np.ndarray, count: int | None, seed: int) -> tuple[np.ndarray, int]:
    """Give each cell's components, in units of the strongest that noise gives, and how many of them are signal.

    They are found with every cell's values at one length, so that shallow cells do not steer them, and are then
    divided by its gain, so that depth does not place a cell.
    """
    if not min(values.shape) or not (lengths := np.sqrt(np.einsum("ij,ij->i", values, values))).any():
        return np.zeros((len(values), 2), np.float32), 0
    level = values / np.maximum(lengths, 1e-9)[:, None]
    level -= level.mean(0)
    _, singular, loadings = randomized_svd(level, min(_SOUGHT, *level.shape), n_iter=5, random_state=seed)
    variances = singular.astype(float) ** 2
    noise, limit = _noise(variances, min(min(level.shape) // 2, len(variances)))
    signal = min(count or min(np.sum(variances > limit), _MOST), len(variances))
    gain = np.maximum(gain / (gain.mean() or 1), 0.1)
    scores = values @ loadings[: max(signal, 2)].T / gain[:, None]
    return (scores * np.sqrt(len(values) / noise) / np.mean(lengths / gain)).astype(np.float32), int(signal)


def _noise(variances: np.ndarray, usable: int) -> tuple[float, float]:
    """Give the highest variance of noise, and one that it hardly ever exceeds.

    Variances of noise fall off with their rank to the power of 2/3, so the later ones point to it (Onatski 2010).
    That holds for the first `usable`. If those are too few, the median stands for the noise.
    """
    ranks = np.arange(usable // 2, usable)
    if len(ranks) < 3 or variances[ranks[-1]] < 1e-9 * variances[0]:
        typical = max(variances[len(variances) // 2], 1e-6 * variances[0], 1e-12)
        return typical, 2 * typical
    slope, edge = np.polyfit((ranks + 0.5) ** (2 / 3), np.log(variances[ranks]), 1)
    return np.exp(edge), 1.05 * np.exp(edge - slope)
