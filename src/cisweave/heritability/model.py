"""One stratified LD score regression, with ldsc's weights and its block jackknife."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

with np.errstate():  # importing ldsc makes numpy raise on every NaN, everywhere
    from ldscore.jackknife import LstsqJackknifeFast as Jackknife

BLOCKS = 200
_ROUNDING = 1e-6 / 12  # the variance that three decimals add to a score


class Annotation(NamedTuple):
    """Its LD score at each of the regression's SNPs, and how many common SNPs it holds."""

    scores: np.ndarray
    snps: float


class Fit(NamedTuple):
    """A model's estimates. The first row of each is from all SNPs, and each later one leaves out a block.

    `coefficients` are heritabilities per SNP, with a column for each annotation that `snps` names and counts. `notes`
    says why each of the others was left out.
    """

    snps: pd.Series
    coefficients: np.ndarray
    intercept: np.ndarray
    notes: dict[str, str]


def jackknife(estimates: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Give the values and standard errors of estimates whose rows are as in a `Fit`."""
    table = estimates.reshape(len(estimates), -1)
    _, _, errors, _ = Jackknife.jknife(Jackknife.delete_values_to_pseudovalues(table[1:], table[:1]))
    return estimates[0], errors.reshape(estimates[0].shape)


class Regression:
    """A trait's Z and N in genome order, the LD scores to weigh them by, and the annotations in all its models."""

    def __init__(self, trait: pd.DataFrame, weight_ld: np.ndarray, baseline: Mapping[str, Annotation]) -> None:
        self._chi2, self._n = trait["Z"].to_numpy(float) ** 2, trait["N"].to_numpy(float)
        self._overcounting, self._relative_n = np.maximum(weight_ld, 1), self._n / self._n.mean()
        self._bounds = Jackknife.get_separators(len(trait), BLOCKS)
        # Rows, over N so that one scale serves them all: the response, the intercept, and then the baseline.
        self._design = np.array([self._chi2, np.ones(len(trait))]) / self._relative_n
        self._ld = np.zeros(len(trait))
        self._snps: dict[str, float] = {}
        self.baseline = self.fit(baseline)
        self._snps = self.baseline.snps.to_dict()
        self._design = np.vstack([self._design, *(baseline[name].scores for name in self._snps)])
        self._ld = self._design[2:].sum(0)

    def fit(self, annotations: Mapping[str, Annotation]) -> Fit:
        """Fit some annotations together over the baseline, less any that are empty or add nothing to those before."""
        notes = {name: note for name, each in annotations.items() if (note := self._fault(each))}
        while True:  # The weights depend on which annotations are in.
            own = {name: each for name, each in annotations.items() if name not in notes}
            sums, precision = self._block_sums(list(own.values()))
            if not (repeats := _collinear(sums.sum(0)[1:, 1:], len(own), precision)):
                break
            others = "the baseline" if len(own) == 1 else "the annotations before it"
            notes |= {list(own)[place]: f"collinear with {others}" for place in repeats}
        xty, xtx = sums[:, 1:, 0], sums[:, 1:, 1:]
        estimates = np.vstack(
            [Jackknife.block_values_to_est(xty, xtx), Jackknife.block_values_to_delete_values(xty, xtx)]
        )
        snps = pd.Series(self._snps | {name: each.snps for name, each in own.items()}, dtype=float)
        return Fit(snps, estimates[:, 1:] / self._n.mean(), estimates[:, 0], notes)

    def _fault(self, annotation: Annotation) -> str:
        blocks = np.count_nonzero(np.logical_or.reduceat(annotation.scores != 0, self._bounds[:-1]))
        if blocks == 0 or annotation.snps == 0:
            return "holds no common SNP"
        return "lies within one jackknife block" if blocks == 1 else ""

    def _block_sums(self, annotations: list[Annotation]) -> tuple[np.ndarray, float]:
        """Give each block's weighted cross-products of the design's rows and the annotations, and all the weight."""
        ld = sum((each.scores for each in annotations), self._ld)
        snps = sum(self._snps.values()) + sum(each.snps for each in annotations)
        scale = self._relative_n * np.sqrt(self._weights(ld, snps) if snps else 1)
        fixed, rows = len(self._design), len(self._design) + len(annotations)
        sums, space = np.empty((BLOCKS, rows, rows)), np.empty((rows, np.diff(self._bounds).max()))
        for block, (start, stop) in enumerate(pairwise(self._bounds)):
            weighted = space[:, : stop - start]
            np.multiply(self._design[:, start:stop], scale[start:stop], out=weighted[:fixed])
            for row, each in zip(weighted[fixed:], annotations, strict=True):
                np.multiply(each.scores[start:stop], scale[start:stop], out=row)
            sums[block] = weighted @ weighted.T
        return sums, scale @ scale

    def _weights(self, ld: np.ndarray, snps: float) -> np.ndarray:
        """Weigh against heteroscedasticity and against counting correlated SNPs twice."""
        heritability = np.clip(snps * (self._chi2.mean() - 1) / (self._n @ ld / len(ld)), 0, 1)
        return 1 / (2 * (1 + heritability / snps * self._n * np.maximum(ld, 1)) ** 2 * self._overcounting)


def _collinear(products: np.ndarray, last: int, weight: float) -> list[int]:
    """Tell which of the last columns those before them explain, but for the rounding of the scores."""
    first = len(products) - last
    kept, repeats = list(range(first)), []
    for column in range(first, len(products)):
        slopes = np.linalg.solve(products[np.ix_(kept, kept)], products[kept, column])
        own = products[column, column]
        rounding = 10 * _ROUNDING * weight * (1 + slopes[1:] @ slopes[1:])
        if own - slopes @ products[kept, column] <= np.clip(rounding, 1e-12 * own, 0.01 * own):
            repeats.append(column - first)
        else:
            kept.append(column)
    return repeats
