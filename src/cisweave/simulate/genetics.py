"""A population whose haplotypes are mosaics of a few founders, a reference panel drawn from it, and GWAS."""

import numpy as np
import pandas as pd
from scipy.special import ndtr

from cisweave.core.intervals import overlaps
from cisweave.core.panel import Panel
from cisweave.simulate.plan import SIZES, offsets

GWAS_PEOPLE = 50_000

_SNP_SPACING, _SNPS_IN_BLOCK = 150, 25  # means
_CM_PER_BASE = 1e-5  # ten times a human's, as befits such short blocks
_FOUNDERS = 12
_HERITABILITY = 0.04  # of a genome this small


class Population:
    """SNPs in blocks. Within a block each haplotype is one founder's, and blocks are independent."""

    def __init__(self, rng: np.random.Generator) -> None:
        places = [np.sort(rng.choice(size, size // _SNP_SPACING, replace=False)) + 1 for size in SIZES.values()]
        chromosome, position = np.repeat(np.arange(len(SIZES)) + 1, list(map(len, places))), np.concatenate(places)
        count = len(position)
        first, second = rng.choice(np.array([["A", "G"], ["G", "A"], ["C", "T"], ["T", "C"], ["A", "C"]]), count).T
        names = [f"sim{number}" for number in range(1, count + 1)]
        columns = {"CHR": chromosome, "SNP": names, "CM": position * _CM_PER_BASE, "BP": position}
        self.snps = pd.DataFrame({**columns, "A1": first, "A2": second})
        self.is_typed = rng.random(count) < 0.5  # the SNPs that the GWAS and the weights have

        begins = (rng.random(count) < 1 / _SNPS_IN_BLOCK) | (np.diff(chromosome, prepend=0) > 0)
        self.block, self.block_starts = np.cumsum(begins) - 1, np.flatnonzero(begins)
        # Each allele arose once, so a run of neighbouring founders carries it.
        lowest, carriers = rng.integers(_FOUNDERS, size=(count, 1)), rng.integers(1, _FOUNDERS // 2 + 1, (count, 1))
        self.alleles = (np.arange(_FOUNDERS) - lowest) % _FOUNDERS < carriers
        centred = self.alleles - self.alleles.mean(1, keepdims=True)
        self.unit = centred / np.linalg.norm(centred, axis=1, keepdims=True)  # within a block, a dot product is r

    def panel(self, people: int, rng: np.random.Generator) -> Panel:
        """Draw people's genotypes. Their number is a multiple of four, as a byte holds."""
        founders = rng.integers(_FOUNDERS, size=(2, len(self.block_starts), people), dtype=np.uint8)
        counts = sum(np.take_along_axis(self.alleles, each[self.block], 1).view(np.uint8) for each in founders)
        codes = np.array([3, 2, 0], np.uint8)[counts].reshape(len(self.snps), -1, 4)
        return Panel(self.snps, codes @ np.array([1, 4, 16, 64], np.uint8), people)

    def weights(self) -> pd.DataFrame:
        """Give the typed SNPs' LD scores among themselves."""
        typed = self.unit * self.is_typed[:, None]
        gram = np.add.reduceat(typed[:, :, None] * typed[:, None, :], self.block_starts)
        scores = np.einsum("si,sij,sj->s", typed, gram[self.block], typed)
        return self.snps[["CHR", "SNP", "BP"]].assign(L2=scores.round(3))[self.is_typed]

    def gwas(self, regions: pd.DataFrame | None, rng: np.random.Generator) -> pd.DataFrame:
        """Give the summary statistics of a trait whose causal SNPs are those in some regions, or else all."""
        causal = np.ones(len(self.snps), bool)
        if regions is not None:
            place = offsets(pd.DataFrame({"chrom": "chr" + self.snps["CHR"].astype(str), "start": self.snps["BP"] - 1}))
            starts, widths = offsets(regions), (regions["end"] - regions["start"]).to_numpy()
            causal = overlaps(place, place + 1, np.array([starts, starts + widths]))
        effects = causal * rng.normal(0, np.sqrt(_HERITABILITY * GWAS_PEOPLE / causal.sum()), len(causal))
        by_founder = np.add.reduceat(self.unit * effects[:, None], self.block_starts)
        z = np.sum(self.unit * (by_founder + rng.normal(size=by_founder.shape))[self.block], axis=1)
        frequency = self.alleles.mean(1)
        error = 1 / np.sqrt(2 * frequency * (1 - frequency) * GWAS_PEOPLE)
        statistics = self.snps.drop(columns="CM").assign(FRQ=frequency, BETA=z * error, SE=error, P=2 * ndtr(-abs(z)))
        return statistics[self.is_typed]
