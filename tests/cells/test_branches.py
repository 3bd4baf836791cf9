import numpy as np
import pandas as pd
import pytest
from anndata import AnnData
from scipy import sparse, stats

from cisweave.cells.branches import compare_branches
from cisweave.cells.options import BranchOptions
from cisweave.core.tree import Node
from cisweave.lineage.leaves import cell_types

CELLS, GENES = 180, 300
LABELS = pd.Series(np.resize(list("abc"), CELLS), [f"cell{number}" for number in range(CELLS)])


@pytest.fixture
def counts(rng):
    """Make the first five genes active in type c alone, which also has more mCH everywhere."""
    is_c = (LABELS == "c").to_numpy()[:, None]
    is_active, depth = is_c & (np.arange(GENES) < 5), rng.lognormal(0, 0.5, (CELLS, 1))
    coverage, reads = rng.poisson(600 * depth, is_active.shape), rng.poisson(np.where(is_active, 12, 2) * depth)
    levels = np.where(is_active, 0.3, 1) * np.where(is_c, 0.06, 0.03) * rng.uniform(0.7, 1.3, GENES)
    names = [f"gene{number}" for number in range(GENES)]
    obs = pd.DataFrame({"mch": 0.04, "rna_reads": reads.sum(1), "genes": (reads > 0).sum(1)}, LABELS.index)
    var = pd.DataFrame({"gene_id": names, "gene_name": names}, names)
    layers = {"mc_CH": rng.binomial(coverage, levels), "cov_CH": coverage}
    genes = AnnData(None, obs, var, layers=layers)
    return {"bins": genes, "genes": genes, "rna": AnnData(sparse.csr_matrix(reads), obs, var)}


def test_planted_genes_differ_across_their_node_and_none_between_two_halves_of_one_type(counts):
    a, b, c = cell_types(LABELS)
    found = compare_branches(counts, [Node("root", 2, (Node("ab", 1, (a, b)), c))], BranchOptions())
    differing = found.query("activity != 0").groupby(["branch", "activity", "modality"])["gene_id"].agg(list)
    planted = [f"gene{number}" for number in range(5)]
    assert differing.to_dict() == {(*side, each): planted for side in [("c", 1), ("ab", -1)] for each in ("RNA", "mCH")}

    reads = counts["rna"].X.toarray()
    cpm = reads / reads.sum(1, keepdims=True) * 1e6
    own, logs = found.query("branch == 'c' and modality == 'RNA'"), np.log1p(cpm * np.median(reads.sum(1)) / 1e6)
    np.testing.assert_allclose(own["mean"], np.log1p(cpm[LABELS == "c"].mean(0)), rtol=1e-4)
    expected = stats.ttest_ind(logs[LABELS == "c"], logs[LABELS != "c"], equal_var=False).pvalue
    np.testing.assert_allclose(own["pvalue"], expected, rtol=1e-2)
