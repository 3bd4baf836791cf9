"""Simulated counts of methylomes with major types, subtypes, a batch effect and uneven depth."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from cisweave.core.counts import Counts, read_blocks
from cisweave.core.intervals import named, tile
from cisweave.matrix.levels import cell_levels

# Each context's mean level, its share of a bin's calls, and how far a cell type moves it in the bins where it does.
CONTEXTS = {"CG": (0.8, 0.05, 0.15), "CH": (0.04, 0.95, 0.6)}


@dataclass
class _Drawn:
    """A layer whose rows are drawn when they are asked for, and are the same each time."""

    seeds: np.ndarray
    depths: np.ndarray
    calls: np.ndarray
    levels: np.ndarray | None
    kinds: np.ndarray

    def __getitem__(self, rows: np.ndarray) -> np.ndarray:
        drawn = np.empty((len(rows), len(self.calls)), np.uint16)
        for place, row in enumerate(rows):
            rng = np.random.default_rng(self.seeds[row])
            coverage = (self.depths[row] * self.calls * rng.uniform(0.5, 1.5, len(self.calls))).astype(int)
            drawn[place] = coverage if self.levels is None else rng.binomial(coverage, self.levels[self.kinds[row]])
        return drawn


def planted_counts(
    rng: np.random.Generator,
    cells: int,
    types: int = 4,
    subtypes: int = 2,
    features: int = 2000,
    calls: float = 300,
    batch_effect: float = 0.5,
    has_mch: bool = True,
) -> dict[str, Counts]:
    """Give bins and genes, whose cells have a `type`, `subtype` and `donor`. Depth spans about tenfold.

    A type has a tenth of the features to itself and a subtype a fiftieth. The second donor moves a fifth of them, by
    `batch_effect` times as much as a type does.
    """
    kind = rng.integers(types * subtypes * 2, size=cells)
    subtype, donor = np.divmod(kind, 2)
    labels = {"type": subtype // subtypes, "subtype": subtype, "donor": donor}
    obs = pd.DataFrame(labels, [f"cell{number:06}" for number in range(cells)]).astype(str)
    depths, counts = calls * rng.lognormal(0, 0.55, cells), {}
    for name, size in {"bins": features, "genes": min(features, 2000)}.items():
        lowered = np.repeat(rng.random((types, size)) < 0.1, subtypes, axis=0) | (
            rng.random((types * subtypes, size)) < 0.02
        )
        moved = batch_effect * (rng.random(size) < 0.2) * rng.choice([-1, 1], size)
        shifts, layers = (lowered[:, None] + np.outer([0, 1], moved)).reshape(-1, size), {}
        for context, (mean, share, effect) in CONTEXTS.items():
            levels = mean * rng.uniform(0.8, 1.1, size) * (1 - effect * shifts)
            levels = levels if has_mch or context == "CG" else np.full_like(levels, 0.005)
            common = rng.integers(2**63, size=cells), depths, share * rng.lognormal(0, 0.3, size)
            layers |= {f"mc_{context}": _Drawn(*common, levels, kind), f"cov_{context}": _Drawn(*common, None, kind)}
        var = named(tile({"chr1": size * 1000}, 1000))
        ids = [f"G{number}" for number in range(size)]
        counts[name] = Counts(
            obs, var.set_axis(ids).assign(gene_id=ids, gene_name=ids) if name == "genes" else var, layers
        )
    totals = {
        layer: np.concatenate([block.sum(1) for block in read_blocks(values, np.arange(cells), 2000)])
        for layer, values in counts["genes"].layers.items()
    }
    counts["bins"].obs = obs.assign(**cell_levels(totals))
    return counts
