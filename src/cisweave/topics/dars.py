"""Finds the regions that are more often open in one cluster than in the other cells."""

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse
from scipy.special import bdtrc

from cisweave.core.errors import InputError, examples
from cisweave.core.intervals import COLUMNS, with_coordinates
from cisweave.core.stats import benjamini_hochberg
from cisweave.topics.options import DarOptions
from cisweave.topics.weights import token_weights

_STRATA, _FEWEST_IN_STRATUM = 10, 50


def find_dars(data: AnnData, clusters: pd.Series, options: DarOptions) -> pd.DataFrame:
    """Test the observed counts, since imputed ones make cells alike and so make every difference significant.

    Cells are compared within strata of depth, and within one a cell's chance goes with its depth. The number of open
    cells in the cluster is held against a binomial of that mean, which is conservative. `clusters` is indexed by
    cell; cells that it lacks or leaves empty take no part.
    """
    labels = clusters.reindex(data.obs_names, fill_value="").to_numpy()
    if not (labels != "").any():
        problem = f"no labelled cell ({examples(clusters.index)}) is in the matrix ({examples(data.obs_names)})"
        raise InputError(problem, "Give the cell table of this matrix")
    is_open, regions = token_weights(data), with_coordinates(data.var)[COLUMNS]
    rows = np.flatnonzero(labels != "")
    names, codes = np.unique(labels[rows], return_inverse=True)
    depths = np.diff(is_open.indptr)[rows]
    observed, expected = np.zeros((2, len(names), data.n_vars))
    for stratum in np.array_split(
        np.argsort(depths, kind="stable"), np.clip(len(rows) // _FEWEST_IN_STRATUM, 1, _STRATA)
    ):
        membership = sparse.csr_array(np.arange(len(names))[:, None] == codes[stratum], dtype=np.int32)
        opened, tokens = (membership @ is_open[rows[stratum]]).toarray(), membership @ depths[stratum].astype(float)
        observed += opened
        expected += np.outer(tokens / max(tokens.sum(), 1), opened.sum(0))

    tested = observed.sum(0) > 0
    totals, tables = observed.sum(0)[tested], []
    for name, inside, due in zip(names, observed[:, tested], expected[:, tested], strict=True):
        fold = (inside + 0.5) / (due + 0.5) / ((totals - inside + 0.5) / (totals - due + 0.5))
        pvalue = bdtrc(inside - 1, totals.astype(np.int64), np.minimum(due / totals, 1))
        table = regions[tested].assign(cluster=name, open_cells=inside.astype(np.int64), expected=due)
        table = table.assign(log2_fold=np.log2(fold), pvalue=pvalue, qvalue=benjamini_hochberg(pvalue))
        tables.append(table[(fold >= options.dar_fold) & (table["qvalue"] <= options.dar_fdr)])
    return pd.concat(tables).sort_values(["pvalue", "log2_fold"], ascending=[True, False], kind="stable")
