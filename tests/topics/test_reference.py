import anndata
import numpy as np
import pytest

from cisweave.core.errors import BAD_INPUT
from cisweave.core.intervals import named
from cisweave.io.h5ad import write_h5ad
from cisweave.topics.reference import project
from tests.builders import model_of, planted_cells, table


def test_real_cells_that_were_held_out_get_their_labels(forebrain):
    counts, is_new = forebrain[0], np.arange(forebrain[0].n_obs) % 4 == 0
    model = model_of(counts[~is_new].copy(), 16, iterations=200, alpha=50)
    model.obs["cluster"], model.obsm["X_umap"] = model.obs["label"], model.obsm["X_pca"][:, :2]
    cells = project(counts[is_new].copy(), model, model.var).obs
    print("right:", right := (cells["reference_cluster"] == cells["label"]).mean())
    assert right > 0.85


@pytest.fixture
def studies(cisweave, rng, write, tmp_path):
    """Write a clustered model, and new cells whose genome has its one chromosome reversed and renamed."""
    write_h5ad(model_of(planted_cells(rng)), tmp_path / "chosen.h5ad")
    cisweave("topics cluster chosen.h5ad --labels kind --out old")
    new = planted_cells(rng, chrom="chr7")
    new.var = named(new.var.assign(start=2_000_040 - new.var["end"], end=2_000_040 - new.var["start"]))
    new.write_h5ad("new.h5ad")
    write_h5ad(model := model_of(new, seed=2), tmp_path / "new_model.h5ad")
    write("a.chain", "chain 1 chr1 2000000 + 0 2000000 chr7 2000000 - 0 2000000 1\n2000000\n")
    return anndata.read_h5ad("old/model.h5ad"), model


def test_new_cells_get_their_kind_through_a_chain(cisweave, studies):
    printed = cisweave("topics project new.h5ad --reference old/model.h5ad --out out", BAD_INPUT)
    assert "no region ('chr7:1999540-2000040'" in printed
    assert "the reference's ('chr1:0-500'" in printed
    cisweave("topics project new.h5ad --reference old/model.h5ad --chain a.chain --out out")
    cells = table("out/projected.tsv")
    assert list(cells["reference_cluster"]) == list(cells["kind"])


def test_topics_find_their_counterparts_through_a_chain(cisweave, studies):
    cisweave("topics compare new_model.h5ad --reference old/model.h5ad --chain a.chain --binarisation otsu --out t.tsv")
    old, new = (model.obsm["X_topics"][:3].argmax(1) + 1 for model in studies)
    expected = {(f"atac_topic_{ours}", f"reference_topic_{theirs}") for ours, theirs in zip(new, old, strict=True)}
    pairs = table("t.tsv")
    assert set(pairs[["topic", "reference_topic"]][:3].itertuples(index=False)) == expected
    assert pairs["shared_regions"][:3].min() > 100 > pairs["shared_regions"][3:].max()
