"""Single-cell ATAC fragments, from cells and from empty droplets."""

import numpy as np
import pandas as pd

from cisweave.core.dna import decode
from cisweave.simulate.plan import ENHANCER_WIDTH, SHARES, SIZES, TYPES, Plan, is_active

_CELLS, _EMPTY_DROPLETS = 250, 1500  # in each sample
_LEAK = 0.05  # accessibility of a region that is not in use


def promoters(plan: Plan) -> pd.DataFrame:
    """Give a region around the start of each gene, which is open where the gene is active."""
    starts = (plan.genes["start"] - ENHANCER_WIDTH // 2).clip(50)
    return plan.genes.assign(start=starts, end=starts + ENHANCER_WIDTH, strength=1)


def make_sample(plan: Plan, rng: np.random.Generator) -> tuple[pd.DataFrame, pd.Series]:
    """Give a sample's sorted fragments, and the type of each barcode that is a cell."""
    barcodes = [f"{decode(codes).decode()}-1" for codes in rng.integers(4, size=(_CELLS + _EMPTY_DROPLETS, 16))]
    types = rng.choice(len(TYPES), _CELLS, p=SHARES)
    depths = np.r_[rng.lognormal(np.log(500), 0.5, _CELLS), rng.geometric(0.2, _EMPTY_DROPLETS)]
    in_enhancers = rng.beta(8, 8, len(depths))

    def signal(regions: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
        openness = _openness(regions) / _openness(plan.enhancers).sum(1, keepdims=True)
        profiles = np.vstack([openness[types], np.tile(SHARES @ openness, (_EMPTY_DROPLETS, 1))])
        counts = rng.poisson(profiles * (depths * in_enhancers)[:, None])
        barcode, region = np.repeat(np.nonzero(counts), counts[counts > 0], axis=1)
        starts = regions.iloc[region][["chrom", "start"]].assign(barcode=barcode)
        return starts.assign(start=starts["start"] + rng.integers(-50, ENHANCER_WIDTH - 50, len(starts)))

    distal = signal(plan.enhancers, rng)
    barcode = np.repeat(np.arange(len(depths)), rng.poisson(depths * (1 - in_enhancers)))
    noise = pd.DataFrame({"chrom": rng.choice(list(SIZES), len(barcode)), "barcode": barcode})
    noise["start"] = rng.integers(noise["chrom"].map(SIZES) - 1000)
    (own,) = rng.spawn(1)  # so that the promoters change no other draw of the study
    parts = [(pd.concat([distal, noise], ignore_index=True), rng), (signal(promoters(plan), own), own)]
    fragments = pd.concat([_fragments(starts, barcodes, stream) for starts, stream in parts])
    return fragments.sort_values(["chrom", "start"]), pd.Series(np.take(TYPES, types), barcodes[:_CELLS])


def _openness(regions: pd.DataFrame) -> np.ndarray:
    is_used = np.array([is_active(regions, name) for name in TYPES])
    return np.where(is_used, 1, _LEAK) * regions["strength"].to_numpy() ** 4


def _fragments(starts: pd.DataFrame, barcodes: list[str], rng: np.random.Generator) -> pd.DataFrame:
    nucleosomes = rng.choice(3, len(starts), p=[0.55, 0.33, 0.12])
    ends = starts["start"] + 180 * nucleosomes + rng.integers(35, 110, len(starts))
    return starts[["chrom", "start"]].assign(
        end=np.minimum(ends, starts["chrom"].map(SIZES)),
        barcode=np.take(barcodes, starts["barcode"]),
        reads=rng.geometric(0.6, len(starts)),
    )
