"""Single-cell ATAC fragments, from cells and from empty droplets."""

import numpy as np
import pandas as pd

from cisweave.core.dna import decode
from cisweave.simulate.plan import ENHANCER_WIDTH, SHARES, SIZES, TYPES, Plan, is_active

_CELLS, _EMPTY_DROPLETS = 250, 1500  # in each sample
_LEAK = 0.05  # accessibility of a region that is not in use


def open_regions(plan: Plan) -> pd.DataFrame:
    """Give the enhancers, and a promoter around the start of each gene, which is open where the gene is active."""
    starts = plan.genes["start"] - ENHANCER_WIDTH // 2
    promoters = plan.genes.assign(start=starts.clip(0), end=starts + ENHANCER_WIDTH, strength=1)
    return pd.concat([plan.enhancers, promoters], ignore_index=True)


def make_sample(plan: Plan, rng: np.random.Generator) -> tuple[pd.DataFrame, pd.Series]:
    """Give a sample's sorted fragments, and the type of each barcode that is a cell."""
    peaks = open_regions(plan)
    barcodes = [f"{decode(codes).decode()}-1" for codes in rng.integers(4, size=(_CELLS + _EMPTY_DROPLETS, 16))]
    types = rng.choice(len(TYPES), _CELLS, p=SHARES)
    openness = np.array([np.where(is_active(peaks, name), 1, _LEAK) for name in TYPES])
    openness *= peaks["strength"].to_numpy() ** 4
    openness /= openness.sum(1, keepdims=True)
    profiles = np.vstack([openness[types], np.tile(SHARES @ openness, (_EMPTY_DROPLETS, 1))])
    depths = np.r_[rng.lognormal(np.log(500), 0.5, _CELLS), rng.geometric(0.2, _EMPTY_DROPLETS)]
    in_peaks = rng.beta(8, 8, len(depths))

    counts = rng.poisson(profiles * (depths * in_peaks)[:, None])
    barcode, peak = np.repeat(np.nonzero(counts), counts[counts > 0], axis=1)
    signal = peaks.iloc[peak][["chrom", "start"]].assign(barcode=barcode)
    signal["start"] = (signal["start"] + rng.integers(-50, ENHANCER_WIDTH - 50, len(signal))).clip(0)
    barcode = np.repeat(np.arange(len(depths)), rng.poisson(depths * (1 - in_peaks)))
    noise = pd.DataFrame({"chrom": rng.choice(list(SIZES), len(barcode)), "barcode": barcode})
    noise["start"] = rng.integers(noise["chrom"].map(SIZES) - 1000)

    fragments = pd.concat([signal, noise], ignore_index=True)
    nucleosomes = rng.choice(3, len(fragments), p=[0.55, 0.33, 0.12])
    ends = fragments["start"] + 180 * nucleosomes + rng.integers(35, 110, len(fragments))
    fragments = fragments[["chrom", "start"]].assign(
        end=np.minimum(ends, fragments["chrom"].map(SIZES)),
        barcode=np.take(barcodes, fragments["barcode"]),
        reads=rng.geometric(0.6, len(fragments)),
    )
    return fragments.sort_values(["chrom", "start"]), pd.Series(np.take(TYPES, types), barcodes[:_CELLS])
