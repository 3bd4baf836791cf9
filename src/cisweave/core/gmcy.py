"""GmCY: the GCY sites that NOMe's enzyme methylated far more than those around them (Luo et al. 2019)."""

import numpy as np

from cisweave.core.intervals import range_sums

_SURROUNDINGS = 100_000  # bases


def is_gmcy(sites: np.ndarray, fold: float) -> np.ndarray:
    """Mark the GCY sites whose level is over `fold` times the level of all those in the surrounding 100 kb."""
    around = within(sites["position"], sites["position"], _SURROUNDINGS // 2)
    level = range_sums(sites["methylated"], *around) / range_sums(sites["coverage"], *around)
    return sites["methylated"] > fold * level * sites["coverage"]


def within(positions: np.ndarray, centres: np.ndarray, flank: int) -> tuple[np.ndarray, np.ndarray]:
    """Give the slice of some ascending positions that lies near each centre."""
    positions, centres = positions.astype(np.int64), centres.astype(np.int64)
    return np.searchsorted(positions, centres - flank), np.searchsorted(positions, centres + flank, "right")
