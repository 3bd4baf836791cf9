"""How well known cell types are found, beside LSI and SnapATAC2's spectral embedding under the same clustering."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from benchmarks.labelled import labelled_sets
from benchmarks.timing import time_peer
from cisweave.core.graph import Graph
from cisweave.core.names import is_autosome
from cisweave.study.model import Topics
from cisweave.topics.cells import ward
from cisweave.topics.fit import fit_topics
from cisweave.topics.select import compare_models, finish_model

COLUMNS = ["cells", "clustering", "cisweave", "plain LDA", "LSI", "spectral", "to the better peer"]
SEEDS, DEFAULTS = (1, 2, 3), Topics()
PEER = """
import sys, anndata, numpy, snapatac2
data = anndata.read_h5ad("open.h5ad")
snapatac2.tl.spectral(data, features=None, random_state=int(sys.argv[1]))
numpy.save("spectral.npy", data.obsm["X_spectral"])
"""


def measure(folder: Path) -> Iterator[list[str]]:
    """Give the adjusted Rand index with the labels, as the median over the seeds. Every method gets its defaults."""
    (folder / "peer.py").write_text(PEER)
    for name, counts in labelled_sets():
        is_used = counts.var["chrom"].map(is_autosome).to_numpy(bool) & (counts.X.getnnz(0) > 0)
        is_open, labels = (counts.X[:, is_used] > 0).astype(np.float32), counts.obs["label"]
        AnnData(is_open).write_h5ad(folder / "open.h5ad")
        scores = []
        for seed in SEEDS:
            time_peer(f"python peer.py {seed}", folder, "atac")
            embeddings = [*_topics(counts, seed), _lsi(is_open, seed), np.load(folder / "spectral.npy")]
            for method, points in enumerate(embeddings):
                leiden = Graph(points, DEFAULTS.neighbours, seed).leiden(DEFAULTS.resolution)
                found = {"Leiden": leiden, "Ward": ward(points, labels.nunique(), seed)}
                scores += [(how, method, adjusted_rand_score(labels, each)) for how, each in found.items()]
        for how, row in pd.DataFrame(scores).pivot_table(2, 0, 1, "median").iterrows():
            yield [name, how, *(f"{score:.2f}" for score in row), f"{row[0] - max(row[2], row[3]):+.2f}"]


def _topics(counts: AnnData, seed: int) -> tuple[np.ndarray, np.ndarray]:
    models = [fit_topics(counts, count, DEFAULTS, seed=seed) for count in DEFAULTS.counts]
    model = finish_model(models[compare_models(models, DEFAULTS.plateau)["selected"].idxmax()], models)
    return model.obsm["X_pca"], model.obsm["X_topic_zscores"]


def _lsi(is_open: sparse.csr_matrix, seed: int) -> np.ndarray:
    """Give components 2 to 30 of Signac's log TF-IDF, at unit length so that distances are cosines."""
    weighted = normalize(is_open, "l1") @ sparse.diags(is_open.shape[0] / is_open.getnnz(0))
    left, singular, _ = randomized_svd((weighted * 1e4).log1p(), 30, random_state=seed)
    return normalize((left * singular)[:, 1:])
