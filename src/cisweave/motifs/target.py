"""cisTarget's test (Herrmann et al. 2012), on rankings of the study's own regions."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from cisweave.core.dna import Motif, factors_of
from cisweave.core.stats import benjamini_hochberg, standardise
from cisweave.motifs.options import TargetOptions

_LEAST_TOP = 500  # regions; with fewer, NES follows a handful of them
_EDGE_SHARE = 0.05  # of a ranking, in which the leading edge is sought
_PERMUTATIONS = 1000


class Rankings:
    """The top of each motif's ranking, with ties in random order. `strata` tell which regions are alike."""

    def __init__(
        self, scores: Iterable[np.ndarray], strata: np.ndarray, options: TargetOptions, rng: np.random.Generator
    ) -> None:
        self._options, self._size = options, len(strata)
        self._cutoff = max(round(options.auc_share * self._size), min(_LEAST_TOP, self._size // 10), 2)
        depth, shuffled = max(round(_EDGE_SHARE * self._size), 2 * self._cutoff), rng.permutation(self._size)
        self.top = np.array([shuffled[_best(each[shuffled], min(depth, self._size))] for each in scores], np.int32)
        early = self.top[:, : self._cutoff - 1]
        motif, rank = np.indices(early.shape).reshape(2, -1)
        self._worth = sparse.csr_array((self._cutoff - 1.0 - rank, (early.ravel(), motif)), (self._size, len(early)))
        self._alike = np.argsort(strata, kind="stable")
        self._first, self._stop = (np.searchsorted(strata[self._alike], strata + step) for step in (0, 1))

    def test(self, members: np.ndarray, rng: np.random.Generator) -> tuple[pd.DataFrame, dict[int, np.ndarray]]:
        """Give each motif's AUC, NES and p-value for a set of regions, and the leading edge of each enriched one.

        The p-value is against random sets that match this one in GC and CpG content. Each motif's AUCs are
        standardised on its own, and those of all motifs then make one null distribution.
        """
        area = self._worth[members].sum(0)
        drawn = rng.integers(self._first[members], self._stop[members], (_PERMUTATIONS, len(members)))
        offsets = np.arange(_PERMUTATIONS + 1) * len(members)
        sets = sparse.csr_array((np.ones(drawn.size), self._alike[drawn.ravel()], offsets), (_PERMUTATIONS, self._size))
        scores = standardise(np.vstack([area, (sets @ self._worth).toarray()]), axis=0)
        null = np.sort(scores[1:], axis=None)
        pvalue = (1 + len(null) - np.searchsorted(null, scores[0])) / (1 + len(null))
        auc = area / (self._cutoff * max(len(members), 1))
        table = pd.DataFrame({"auc": auc, "nes": standardise(area, axis=0), "pvalue": pvalue})
        table["qvalue"] = benjamini_hochberg(pvalue)
        table["enriched"] = (table["nes"] >= self._options.min_nes) & (table["qvalue"] <= self._options.target_fdr)
        edges = self._leading_edges(members, np.flatnonzero(table["enriched"]))
        targets = pd.Series({motif: len(edge) for motif, edge in edges.items()}, dtype="Int64")
        return table.assign(regions=len(members), targets=targets), edges

    def _leading_edges(self, members: np.ndarray, motifs: np.ndarray) -> dict[int, np.ndarray]:
        """Take the members that come before a motif's recovery curve most exceeds the mean one plus two SD."""
        is_member = np.isin(np.arange(self._size), members)[self.top]
        curves = is_member.cumsum(1, dtype=np.float32)
        ends = (curves[motifs] - curves.mean(0) - 2 * curves.std(0)).argmax(1) + 1
        return {motif: self.top[motif, :end][is_member[motif, :end]] for motif, end in zip(motifs, ends, strict=True)}


def cistromes(edges: dict[int, np.ndarray], motifs: Sequence[Motif]) -> pd.DataFrame:
    """Join the leading edges of each factor's motifs. Gives `factor`, `row` and the `motif_ids` that found it."""
    found: dict[tuple[str, int], list[str]] = {}
    for number, edge in edges.items():
        for factor in factors_of(motifs[number].name):
            for row in edge.tolist():
                found.setdefault((factor, row), []).append(motifs[number].id)
    rows = [(*key, ",".join(ids)) for key, ids in sorted(found.items())]
    return pd.DataFrame(rows, columns=["factor", "row", "motif_ids"]).astype({"row": np.int64})


def _best(scores: np.ndarray, count: int) -> np.ndarray:
    top = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    return top[np.argsort(-scores[top], kind="stable")[:count]]
