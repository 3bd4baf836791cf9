import numpy as np
import pytest
from anndata import AnnData
from scipy import sparse, stats
from sklearn.metrics import adjusted_rand_score, roc_auc_score, silhouette_score

from cisweave.core.errors import InputError
from cisweave.core.options import GraphOptions
from cisweave.topics.cells import cluster_cells, label_tests
from cisweave.topics.doublets import doublet_scores
from cisweave.topics.model import cell_counts
from cisweave.topics.options import CellOptions
from tests.builders import model_of, planted_cells


def clustered(model, **options):
    cluster_cells(model := model.copy(), CellOptions(**options), GraphOptions(), seed=1)
    return model


def test_both_clusterings_and_every_map_find_the_planted_kinds(rng, monkeypatch):
    monkeypatch.setattr("cisweave.topics.cells._WARD_CELLS", 100)
    model = clustered(model_of(planted_cells(rng)), tsne=True)
    assert [adjusted_rand_score(model.obs["kind"], model.obs[name]) for name in ("leiden", "ward")] == [1, 1]
    for name in ("X_umap", "X_tsne", "X_pca", "X_diffmap"):
        assert silhouette_score(model.obsm[name][:, :2], model.obs["kind"]) > 0.6, name


def test_the_labels_are_leidens_wards_or_the_users(rng):
    model = model_of(planted_cells(rng))
    model.obs["cluster"] = "theirs"
    assert clustered(model, labels="ward", ward_clusters=2).obs["cluster"].nunique() == 2
    own = clustered(model, labels="Kind").obs
    assert list(own["cluster"]) == list(own["kind"])
    assert set(own["given_cluster"]) == {"theirs"}
    with pytest.raises(InputError, match="no column 'type'"):
        clustered(model, labels="type")


def test_harmony_joins_the_samples_that_a_batch_effect_splits(rng):
    counts = planted_cells(rng, cells=420)
    counts.obs["sample"] = samples = rng.choice(["a", "b"], counts.n_obs)
    is_extra = (samples[:, None] == np.tile(["a", "b"], 450)) & (
        rng.random(counts.shape) < 0.12 * counts.X.sum(1).A / 130
    )
    counts.X = counts.X + sparse.csr_matrix(is_extra)
    model = model_of(counts, 6)
    assert adjusted_rand_score(model.obs["kind"], clustered(model).obs["cluster"]) < 0.7
    assert adjusted_rand_score(model.obs["kind"], clustered(model, batch="sample").obs["cluster"]) > 0.95


def test_topics_go_with_their_kinds_and_not_with_chance_labels(rng):
    model = model_of(planted_cells(rng))
    model.obs["chance"] = rng.choice([*"abcd"], model.n_obs)
    tests = label_tests(model, [*"xyz"])
    hits = tests.query("qvalue < 0.05")
    assert (sorted(hits["topic"]), sorted(hits["label"])) == ([*"xyz"], [*"012"])
    inside = model.obs["chance"] == "a"
    expected = stats.ranksums(*(model.obsm["X_topics"][rows, 0] for rows in (inside, ~inside)), "greater").pvalue
    assert tests.query("topic == 'x' and label == 'a'")["pvalue"].item() == pytest.approx(expected)


def test_pairs_of_real_cells_of_two_types_score_as_doublets(forebrain, rng):
    counts, _ = forebrain
    one, other = rng.permutation(counts.n_obs)[:160].reshape(2, -1)
    singles, labels = np.setdiff1d(np.arange(counts.n_obs), [one, other]), counts.obs["label"].to_numpy()
    mixed = AnnData(sparse.vstack([counts.X[singles], (counts.X[one] + counts.X[other])[labels[one] != labels[other]]]))
    mixed.var = counts.var
    scores = doublet_scores(cell_counts(model_of(mixed, 16, iterations=200, alpha=50)), np.zeros(mixed.n_obs), 1)
    print("AUC", area := roc_auc_score(np.arange(mixed.n_obs) >= len(singles), scores))
    assert area > 0.85
