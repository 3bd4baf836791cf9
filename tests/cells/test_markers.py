import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

from benchmarks.planted import planted_counts
from cisweave.cells.features import posterior_rates, priors
from cisweave.cells.markers import Markers
from cisweave.cells.options import TypeOptions


@pytest.mark.parametrize(("has_mch", "context"), [(True, "CH"), (False, "CG")])
def test_markers_are_those_of_a_plain_test_by_the_papers_rules(rng, has_mch, context):
    counts = planted_counts(rng, 200, types=2, subtypes=1, features=300, calls=3000, has_mch=has_mch)
    cells, least = counts["bins"].obs, 0.3 if has_mch else 0.05
    clusters = cells["type"].astype(int).to_numpy()
    found = Markers(counts, cells, clusters, TypeOptions(marker_difference=least), 1).every(clusters)
    found = found.query("cluster == 0").set_index("gene_id").sort_index()

    calls = [counts["genes"].layers[f"{kind}_{context}"][np.arange(200)] for kind in ("mc", "cov")]
    rates = posterior_rates(*calls, priors(*calls))
    pvalues = stats.ranksums(rates[clusters == 0], rates[clusters == 1]).pvalue
    aurocs = np.array([roc_auc_score(clusters, gene) for gene in rates.T])
    is_lower = rates[clusters == 1].mean(0) - rates[clusters == 0].mean(0) > least
    is_marker = is_lower & (aurocs > 0.8) & (stats.false_discovery_control(pvalues) < 0.01)
    order = np.argsort(counts["genes"].var.index[is_marker])
    assert list(found.index) == sorted(counts["genes"].var.index[is_marker]) != []
    assert set(found["modality"]) == {f"m{context}"}
    np.testing.assert_allclose(found["pvalue"].astype(float), pvalues[is_marker][order], rtol=1e-3)
    np.testing.assert_allclose(found["auroc"].astype(float), aurocs[is_marker][order], rtol=1e-5)
