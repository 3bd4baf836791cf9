"""Methylomes of each kind of input, from their parameter file to their cell types."""

import mudata
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score, roc_auc_score

from benchmarks.planted import planted_counts
from cisweave.io.h5mu import write_counts
from cisweave.simulate.plan import is_active
from cisweave.simulate.study import simulate_study
from tests.builders import table, touches
from tests.pipeline.runs import CHECKS, run_study


def embedding(run):
    return mudata.read_h5mu(run.results / "cells/embedding.h5mu")


def test_real_bismark_files_give_vmrs_that_part_neuroblasts_from_oligodendrocytes(data, tmp_path, write):
    folder = data / "methyl/methscan_scnmt_12cells_labelled"
    types = pd.read_csv(folder / "cell_groups.csv", header=None, index_col=0)[1]
    write("cells.csv", "cell,bismark\n" + "".join(f"{cell},{folder}/{cell}.cov.gz\n" for cell in types.index))
    study = f"""
        genome: {{chrom_sizes: {data}/methyl/allcools_snmc_8cells/mm10.main.chrom.sizes}}
        methylomes: {{cells: cells.csv, batch_size: 5}}
    """
    found, types = embedding(run_study(study, tmp_path)), types[types != "-"]
    assert set(found.mod) == {"mCG", "VMR"}
    for data in (found, found["VMR"]):
        first = pd.Series(data.obsm["X_pca"][:, 0], data.obs_names)[types.index]
        assert roc_auc_score(types, first) in {0, 1}, "the types overlap"


def test_counts_alone_are_integrated_by_scanorama(tmp_path, rng):
    write_counts(planted_counts(rng, 800), tmp_path / "counts.h5mu")
    run = run_study("methylomes: {counts: counts.h5mu}\ncells: {integration: scanorama}", tmp_path)
    cells = run.table("cells/clusters.tsv", keep_default_na=False)
    assert adjusted_rand_score(cells["type"], cells["cluster"]) > 0.95
    assert adjusted_rand_score(cells["subtype"], cells["subcluster"]) > 0.95
    assert run.executed() == CHECKS | {"GATHER_COUNTS", "CLUSTER", "BUILD_TREE", "DRAW", "BRANCH_GENES"}


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    simulate_study(folder := tmp_path_factory.mktemp("simulated"), 2)
    return folder


def as_bismark(allc, pattern, path):
    rows = table(allc, names=["chrom", "position", "strand", "context", "mc", "cov", "flag"])
    rows = rows[rows["context"].str.match(pattern)]
    rows = rows.assign(level=100 * rows["mc"] / rows["cov"], rest=rows["cov"] - rows["mc"])
    rows[["chrom", "position", "position", "level", "mc", "rest"]].to_csv(path, sep="\t", header=False, index=False)
    return path


def test_nome_of_two_technologies_gives_types_by_topics_and_their_open_chromatin(simulated, tmp_path, write):
    truth = table(simulated / "truth/cells.tsv").query("assay == 'methylome' and type in ('Astro', 'Exc-upper')")
    rows = ["cell,technology,allc,bismark,gpc"]
    for number, cell in enumerate(truth["cell"]):
        allc = simulated / f"methylomes/{cell}.allc.tsv.gz"
        if number % 3:
            rows.append(f"{cell},snmC2T,{allc},,")
        else:
            rest, gpc = (as_bismark(allc, start, tmp_path / f"{cell}.{len(start)}.cov") for start in ("[^G]", "G"))
            rows.append(f"{cell},scNMT,,{rest},{gpc}")
    write("cells.csv", "\n".join(rows))
    study = {
        "genome": {"fasta": f"{simulated}/genome/genome.fa", "genes": f"{simulated}/genome/genes.gtf"},
        "methylomes": {"cells": "cells.csv", "nome": True},
        "topics": {"counts": [4], "replicates": 0},
        "cells": {"accessibility": "topics"},
    }
    run = run_study(study, tmp_path)
    cells = run.table("cells/clusters.tsv").merge(truth)
    assert adjusted_rand_score(cells["type"], cells["cluster"]) == 1
    assert embedding(run)["NOMe"].var_names[0] == "NOMe:topics1"

    astro = cells.query("type == 'Astro'")["cluster"].iloc[0]
    peaks = run.table(f"groups/nome/region_sets/nome_{astro}_peaks.bed", names=["chrom", "start", "end"])
    enhancers = table(simulated / "truth/enhancers.tsv")
    assert len(peaks) > 100
    assert np.mean(touches(peaks, enhancers[is_active(enhancers, "Astro")])) > 0.8
    assert f"nome_{astro}_peaks" in set(run.table("motifs/enrichment.tsv")["region_set"])
