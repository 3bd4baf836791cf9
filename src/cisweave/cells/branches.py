"""Each gene's RNA and gene-body methylation in a branch of the tree, against those in its sister."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd
from scipy.stats import ttest_ind_from_stats

from cisweave.cells.features import gene_rates
from cisweave.cells.markers import NEURONAL, stacked
from cisweave.cells.modalities import expressing, log_expression, rows_of
from cisweave.cells.options import BranchOptions
from cisweave.core.counts import Counts
from cisweave.core.labels import numbers_in
from cisweave.core.stats import benjamini_hochberg
from cisweave.core.tree import Node, sister_of

COLUMNS = ["node", "branch", "sister", "modality", "gene_id", "gene_name"]
COLUMNS += ["mean", "sister_mean", "log2_fold", "pvalue", "qvalue", "activity"]
_FEWEST = 3  # cells on each side


def compare_branches(counts: Mapping[str, Counts], roots: Sequence[Node], options: BranchOptions) -> pd.DataFrame:
    """Test every gene between each daughter of each node and the others, by Welch's test over cells.

    Means are ln(1 + CPM), or methylation over the cell's own level: mCH if a side has much of it, and else mCG.
    `activity` is 1 where a gene is more expressed or less methylated by the markers' rules, and -1 for the reverse.
    """
    sums, mch, tables = _Sums(counts, options), numbers_in(counts["bins"].obs, "mch"), [pd.DataFrame(columns=COLUMNS)]
    for node in (node for root in roots for node in root.walk() if node.daughters):
        is_neuronal = any(mch.reindex(daughter.cells()).mean() > NEURONAL for daughter in node.daughters)
        modalities = ["RNA"] * ("rna" in counts) + ["mCH" if is_neuronal else "mCG"] * ("genes" in counts)
        for branch, modality in ((branch, modality) for branch in node.daughters for modality in modalities):
            own = sums.of(modality, [branch])
            other = sums.of(modality, [daughter for daughter in node.daughters if daughter is not branch])
            if min(own[0].min(initial=_FEWEST), other[0].min(initial=_FEWEST)) >= _FEWEST:
                genes = counts["rna" if modality == "RNA" else "genes"].var[["gene_id", "gene_name"]]
                sister = sister_of(branch.name, [daughter.name for daughter in node.daughters])
                names = {"node": node.name, "branch": branch.name, "sister": sister, "modality": modality}
                tables.append(genes.assign(**names, **_test(own, other, modality, options)).dropna(subset="pvalue"))
    return stacked(tables)[COLUMNS]


def _test(own: np.ndarray, other: np.ndarray, modality: str, options: BranchOptions) -> dict[str, np.ndarray]:
    described = []
    for cells, total, squares, _ in (own, other):
        described += [total / cells, np.sqrt(np.maximum(squares - total**2 / cells, 0) / (cells - 1)), cells]
    pvalues = ttest_ind_from_stats(*described, equal_var=False).pvalue
    qvalues, mean, sister_mean = benjamini_hochberg(pvalues), own[3] / own[0], other[3] / other[0]
    if modality == "RNA":
        fold = np.log2((mean + 1) / (sister_mean + 1))
        activity = np.sign(fold) * (np.abs(fold) > np.log2(options.marker_fold))
        mean, sister_mean = np.log1p(mean), np.log1p(sister_mean)
    else:
        fold = np.log2(mean / sister_mean)
        activity = -np.sign(fold) * (np.abs(mean - sister_mean) > options.marker_difference)
    tested = {"pvalue": pvalues, "qvalue": qvalues, "activity": (activity * (qvalues < options.marker_fdr)).astype(int)}
    return {"mean": mean, "sister_mean": sister_mean, "log2_fold": fold, **tested}


class _Sums:
    """Each cell type's cells, and the sums of their values, their squares and their CPM or levels. Read once."""

    def __init__(self, counts: Mapping[str, Counts], options: BranchOptions) -> None:
        self._counts, self._options = counts, options
        self._known: dict[tuple[str, str], np.ndarray] = {}

    def of(self, modality: str, nodes: Sequence[Node]) -> np.ndarray:
        """Give those four rows for all the cells under some nodes."""
        leaves = [leaf for node in nodes for leaf in node.leaves()]
        for leaf in (leaf for leaf in leaves if (modality, leaf.name) not in self._known):
            sums = np.zeros((4, len(self._counts["rna" if modality == "RNA" else "genes"].var)))
            for values, levels in self._values(modality, pd.Index(leaf.cells(), dtype=str)):
                sums[0] += len(values)
                sums[1:] += [each.sum(0, float) for each in (values, np.square(values, dtype=float), levels)]
            self._known[modality, leaf.name] = sums
        return np.sum([self._known[modality, leaf.name] for leaf in leaves], axis=0)

    def _values(self, modality: str, cells: pd.Index) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        if modality == "RNA":
            rna = self._counts["rna"]
            rows = expressing(rna, rna.obs.index, self._options.min_genes)
            for values in log_expression(rna, rows[rows.index.isin(cells)].to_numpy()):
                yield values, np.expm1(values, dtype=float) * (1e6 / rna.obs["rna_reads"].median())
        else:
            measured = numbers_in(self._counts["bins"].obs, modality.lower()).reindex(cells).dropna()
            rows = rows_of(self._counts["genes"], measured.index)
            for rates in gene_rates(self._counts["genes"], modality[1:], rows.to_numpy()):
                yield rates, rates
