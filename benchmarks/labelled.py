"""Cells whose types are known: three real ATAC sets, ATAC simulated as in the cisTopic paper, and real methylomes."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse

from benchmarks.timing import DATA
from cisweave.io.matrices import read_matrix

REAL = {
    "forebrain": "preissl2018_forebrain",
    "progenitors": "buenrostro2018_bm0828",
    "marrow": "granja2019_bone_marrow",
}
STEPS = [("HSC", "MPP"), ("MPP", "CMP"), ("MPP", "LMPP"), ("CMP", "MEP"), ("CMP", "GMP"), ("LMPP", "CLP")]
CELLS, IN_PEAKS = 50, 0.25  # of each profile; share of the reads


def labelled_sets() -> Iterator[tuple[str, AnnData]]:
    """Give each set's name and counts, with the types in `obs["label"]`."""
    folders = {name: DATA / "atac" / folder for name, folder in REAL.items()}
    real = {
        name: read_matrix(at / "matrix.mtx.gz", at / "regions.bed", at / "cells.tsv") for name, at in folders.items()
    }
    for reads in (50_000, 10_000, 3000):
        yield f"{reads:,} reads", _simulate(real["progenitors"], reads, np.random.default_rng(reads))
    yield from real.items()


def _simulate(sorted_cells: AnnData, reads: int, rng: np.random.Generator) -> AnnData:
    """Draw cells from 13 bulk profiles: the 7 sorted populations, and an even mix for each step of their lineage."""
    pooled = {name: sorted_cells.X[rows].sum(0).A1 for name, rows in sorted_cells.obs.groupby("label").indices.items()}
    profiles = {name: counts / counts.sum() for name, counts in pooled.items()}
    profiles |= {f"{one}-{other}": (profiles[one] + profiles[other]) / 2 for one, other in STEPS}
    counts = [sparse.csr_matrix(rng.multinomial(int(reads * IN_PEAKS), each, CELLS)) for each in profiles.values()]
    cells = pd.DataFrame({"label": np.repeat(list(profiles), CELLS)}).rename(str)
    return AnnData(sparse.vstack(counts).astype(np.int32), cells, sorted_cells.var)


def cortex_neurons() -> tuple[np.ndarray, pd.Series]:
    """Give the components of the snmC2T-seq paper's 3,898 neurons, and their 17 published types."""
    folder = DATA / "methyl/snmcat_human_cortex"
    types = pd.read_csv(folder / "cell_metadata.tsv.gz", sep="\t", index_col=0)["ClusterAnno"]
    return pd.read_csv(folder / "scf_joint_pcs.tsv.gz", sep="\t", index_col=0).loc[types.index].to_numpy(), types
