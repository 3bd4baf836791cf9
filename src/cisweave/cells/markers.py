"""Marker genes: less methylated, or more expressed, in one cluster than in the others."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import stats

from cisweave.cells.features import gene_rates
from cisweave.cells.modalities import expressing, log_expression, rows_of
from cisweave.cells.options import TypeOptions
from cisweave.core.counts import Counts
from cisweave.core.stats import benjamini_hochberg

COLUMNS = ["cluster", "modality", "gene_id", "gene_name"]
COLUMNS += ["mean", "mean_elsewhere", "effect", "auroc", "pvalue", "qvalue"]

_SAMPLE, _PER_CLUSTER = 5000, (50, 500)  # cells that are tested
NEURONAL = 0.02  # mCH of a cluster whose markers are sought in mCH, not mCG


class Markers:
    """Tests the genes of a sample of each cluster's cells. Clusters may then be merged, or left out as -1."""

    def __init__(
        self, counts: Mapping[str, Counts], cells: pd.DataFrame, clusters: np.ndarray, options: TypeOptions, seed: int
    ) -> None:
        order = pd.Series(clusters).sample(frac=1, random_state=seed)
        most = np.clip(_SAMPLE // order.nunique(), *_PER_CLUSTER)
        self._sample = np.sort(order[order >= 0].groupby(order).head(most).index)
        self._counts, self._cells, self._options = counts, cells, options
        self._known: dict[str, tuple[np.ndarray, np.ndarray]] = {}

    def methylation(self, clusters: np.ndarray) -> pd.DataFrame:
        """Give each cluster's markers, in gene-body mCH if it has much of that, and else in mCG."""
        is_neuronal = self._cells["mch"].groupby(clusters).mean().drop(-1, errors="ignore") > NEURONAL
        contexts = is_neuronal.index.groupby(np.where(is_neuronal, "mCH", "mCG"))
        return _joined([self._test(name, clusters, own) for name, own in contexts.items() if "genes" in self._counts])

    def every(self, clusters: np.ndarray) -> pd.DataFrame:
        """Give the markers in RNA too."""
        rna = [self._test("RNA", clusters, np.unique(clusters))] if "rna" in self._counts else []
        return _joined([self.methylation(clusters), *rna])

    def activity(self, clusters: np.ndarray) -> pd.DataFrame:
        """Give clusters x gene names: RNA if every cluster has some, and else the inverse of methylation."""
        if "rna" in self._counts and len(means := self._means("RNA", clusters)) == clusters.max() + 1:
            return (np.expm1(means) + 0.1).set_axis(self._genes("RNA")["gene_name"].astype(str), axis=1)
        context = "mCH" if self._cells["mch"].quantile(0.9) > NEURONAL else "mCG"
        return (1 / self._means(context, clusters)).set_axis(self._genes(context)["gene_name"].astype(str), axis=1)

    def _test(self, name: str, clusters: np.ndarray, wanted: np.ndarray) -> pd.DataFrame:
        """Rank only the genes whose cluster means are far enough apart. The others count as p = 1."""
        if len(np.setdiff1d(clusters, -1)) < 2 or len(means := self._means(name, clusters)) < 2:
            return _joined([])
        options = self._options
        rows, values = self._values(name)
        labels, sign = clusters[rows], 1 if name == "RNA" else -1
        scale = (lambda mean: np.log2(np.expm1(mean) + 1e-9)) if name == "RNA" else (lambda mean: mean)
        least = np.log2(options.marker_fold) if name == "RNA" else options.marker_difference
        elsewhere = (means.sum() - means).clip(lower=0) / (len(means) - 1)
        effects = scale(means) - scale(elsewhere)
        candidates = np.flatnonzero((sign * effects > least).any())
        ranks = stats.rankdata(sign * values[np.ix_(labels >= 0, candidates)], axis=0)
        tables, labels = [], labels[labels >= 0]
        for cluster in means.index.intersection(wanted):
            own = np.sum(is_own := labels == cluster)
            auroc = (ranks[is_own].mean(0) - (own + 1) / 2) / (len(labels) - own)
            pvalues = np.ones(values.shape[1])
            z = (auroc - 0.5) * np.sqrt(12 * own * (len(labels) - own) / (len(labels) + 1))
            pvalues[candidates] = 2 * stats.norm.sf(np.abs(z))
            columns = {"mean": means, "mean_elsewhere": elsewhere, "effect": effects}
            table = self._genes(name).assign(**{key: each.loc[cluster].to_numpy() for key, each in columns.items()})
            table = table.assign(pvalue=pvalues, qvalue=benjamini_hochberg(pvalues)).iloc[candidates]
            is_marker = (sign * table["effect"] > least) & (table["qvalue"] < options.marker_fdr)
            tables.append(
                table.assign(cluster=cluster, modality=name, auroc=auroc)[is_marker & (auroc > options.marker_auroc)]
            )
        return _joined(tables)

    def _means(self, name: str, clusters: np.ndarray) -> pd.DataFrame:
        rows, values = self._values(name)
        present = np.setdiff1d(clusters[rows], -1)
        return pd.DataFrame([values[clusters[rows] == each].mean(0, float) for each in present], present)

    def _genes(self, name: str) -> pd.DataFrame:
        return self._counts["rna" if name == "RNA" else "genes"].var[["gene_id", "gene_name"]]

    def _values(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        if name not in self._known:
            self._known[name] = self._read(name)
        return self._known[name]

    def _read(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        """Give the numbers of the sampled cells that have a modality, and their values."""
        sample = self._cells.iloc[self._sample]
        if name == "RNA":
            rows = expressing(self._counts["rna"], sample.index, self._options.min_genes)
            values = list(log_expression(self._counts["rna"], rows.to_numpy()))
        else:
            genes = self._counts["genes"]
            rows = rows_of(genes, sample.index[sample[name.lower()].notna()])
            values = list(gene_rates(genes, name[1:], rows.to_numpy()))
        return self._cells.index.get_indexer(rows.index), np.vstack(values or [np.empty((0, 0))])


def stacked(tables: list[pd.DataFrame]) -> pd.DataFrame:
    """Stack tables, of which any may be empty."""
    return pd.concat([table for table in tables if len(table)] or tables[:1], ignore_index=True)


def _joined(tables: list[pd.DataFrame]) -> pd.DataFrame:
    return stacked([pd.DataFrame(columns=COLUMNS), *tables])[COLUMNS]
