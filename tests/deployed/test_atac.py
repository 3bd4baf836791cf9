"""ATAC studies through the pipeline: each real set, a study with no peaks, and fits that pause."""

import gzip
import shutil
from collections import Counter

import anndata
import numpy as np
import pysam
import pytest
import scipy.io
from scipy.cluster import hierarchy
from sklearn.metrics import adjusted_rand_score

from cisweave.simulate.study import simulate_study
from tests.builders import table, touches
from tests.pipeline.runs import ENGINE, SAME_BLAS, run_study

QUICK = {"counts": [4], "iterations": 50, "replicates": 0}


def counts_of(run):
    matrix = anndata.read_h5ad(run.results / "matrix/atac.h5ad")
    entries = matrix.X.tocoo()
    return dict(
        zip(zip(matrix.obs_names[entries.row], matrix.var_names[entries.col], strict=True), entries.data, strict=True)
    )


def counted_by_bedtools(bedtools, fragments, peaks):
    """Count rows of chrom, start, end and cell in the peaks that hold an end."""
    ends = [
        f"{chrom}\t{at}\t{at + 1}\t{cell}\t{number}\n"
        for number, (chrom, start, end, cell) in enumerate(fragments)
        for at in (int(start), int(end) - 1)
    ]
    rows = bedtools("intersect", "-wa", "-wb", "-a", "-", "-b", peaks, text="".join(ends))
    return Counter(key for key, _ in {((row[3], f"{row[5]}:{row[6]}-{row[7]}"), row[4]) for row in rows})


def test_real_fragments_are_counted_as_bedtools_counts_them_outside_the_blacklist(data, bedtools, tmp_path, write):
    folder, notes = data / "atac/fragments_small", data / "atac/annotation"
    peaks, blacklist = data / "atac/bams_per_cell/peaks.bed.gz", notes / "hg19-blacklist.v2.bed.gz"
    files = {path.name.partition("_")[0]: path for path in folder.glob("*.tsv.gz")}
    write("samples.csv", "sample,fragments\n" + "".join(f"{name},{path}\n" for name, path in files.items()))
    study = {
        "genome": {"tss": f"{notes}/hg19.refGene.TSS.bed.gz", "blacklist": str(blacklist)},
        "atac": {"samples": "samples.csv", "regions": str(peaks), "min_fragments": 1, "min_in_peaks": 0},
        "topics": QUICK,
    }
    study["atac"] |= {"min_tss_enrichment": 0, "max_mitochondrial": 1}
    run = run_study(study, tmp_path)
    allowed = write(
        "allowed.bed",
        "".join("\t".join(row) + "\n" for row in bedtools("intersect", "-v", "-a", peaks, "-b", blacklist)),
    )
    fragments = [
        (*row[:3], f"{name}:{row[3]}")
        for name, path in files.items()
        for row in table(path, header=None, comment="#").to_numpy()
    ]
    assert counts_of(run) == counted_by_bedtools(bedtools, fragments, allowed)

    wrong = run_study(study, tmp_path, "--genome.tss", notes / "mm10.refGene.TSS.bed.gz", succeeds=False)
    assert "as if fragments and genes were of different builds" in wrong.printed


def test_listed_real_cells_keep_their_labels_and_harmony_and_tsne_run(data, tmp_path, write):
    folder = data / "atac/fragments_small"
    write("samples.csv", f"sample,fragments\npbmc,{folder}/archr_pbsmall.tsv.gz\n")
    listed = table(folder / "archr_pbsmall.cells.tsv").set_axis(["barcode", "label"], axis=1)[::2]
    listed.assign(plate=["a", "b", "c"] * 25).to_csv(tmp_path / "cells.csv", index=False)
    atac = {"samples": "samples.csv", "regions": f"{data}/atac/bams_per_cell/peaks.bed.gz", "cells": "cells.csv"}
    run = run_study({"atac": atac, "topics": QUICK | {"labels": "label", "batch": "plate", "tsne": True}}, tmp_path)
    model = anndata.read_h5ad(run.results / "topics/model.h5ad")
    assert dict(model.obs[["barcode", "cluster"]].to_numpy()) == dict(listed.to_numpy())
    assert {"X_harmony", "X_tsne"} <= set(model.obsm)


def test_real_bams_of_single_cells_and_of_many_are_counted_as_bedtools_counts_them(data, bedtools, tmp_path, write):
    folder, barcoded = data / "atac/bams_per_cell", data / "atac/bams_barcoded/chromvar_RG.bam"
    cells = {f"cell {number}": path for number, path in enumerate(sorted(folder.glob("*.bam")))}
    rows = [f"plate,{cell},{path},{path.stem}\n" for cell, path in cells.items()]
    write("samples.csv", "sample,barcode,bam,run\n" + "".join(rows) + f"pool,,{barcoded},none\n")
    atac = {"samples": "samples.csv", "regions": f"{folder}/peaks.bed.gz", "barcode_tag": "RG", "min_fragments": 1}
    run = run_study({"atac": atac | {"min_in_peaks": 0}, "methylomes": {"batch_size": 6}, "topics": QUICK}, tmp_path)

    fragments = set()
    groups = {
        read.query_name: f"pool:{read.get_tag('RG')}" for read in pysam.AlignmentFile(barcoded).fetch(until_eof=True)
    }
    for cell, path in [*cells.items(), ("", barcoded)]:
        pysam.sort("-n", "-o", str(tmp_path / "sorted.bam"), str(path))
        for chrom, start, end, _, _, mate_end, name, mapq, *_ in bedtools(
            "bamtobed", "-bedpe", "-i", tmp_path / "sorted.bam"
        ):
            if int(mapq) > 30 and (stop := max(int(end), int(mate_end))) - int(start) < 1000:
                fragments.add((chrom, start, stop, f"plate:{cell}" if cell else groups[name]))
    assert counts_of(run) == counted_by_bedtools(bedtools, fragments, atac["regions"])
    found = run.table("topics/clusters.tsv").query("sample == 'plate'")
    assert dict(found[["barcode", "run"]].to_numpy()) == {cell: path.stem for cell, path in cells.items()}
    assert (run.tasks()["process"] == "MAKE_FRAGMENTS").sum() == 4


def test_cell_rangers_bam_gives_its_barcodes(data, tmp_path, write):
    bam = data / "atac/bams_barcoded/sinto_test.bam"
    write("samples.csv", f"sample,bam\npbmc,{bam}\n")
    write("peaks.bed", "".join(f"chr20\t{start}\t{start + 200}\n" for start in range(199_000, 203_000, 200)))
    run = run_study({"atac": {"samples": "samples.csv", "regions": "peaks.bed"}, "topics": QUICK}, tmp_path)
    found = set(run.table("topics/clusters.tsv")["barcode"])
    assert (
        set()
        < found
        <= {read.get_tag("CB") for read in pysam.AlignmentFile(bam).fetch(until_eof=True) if read.has_tag("CB")}
    )


@pytest.mark.parametrize("name", ["buenrostro2018_bm0828", "granja2019_bone_marrow"])
def test_real_matrices_keep_their_counts_and_give_the_studies_types(data, tmp_path, name):
    folder = data / "atac" / name
    atac = {"matrix": "matrix.mtx.gz", "regions": "regions.bed", "cells": "cells.tsv"}
    run = run_study({"study_dir": str(folder), "atac": atac, "topics": {"counts": [10, 20], "replicates": 0}}, tmp_path)
    with gzip.open(folder / "matrix.mtx.gz") as theirs:
        given = scipy.io.mmread(theirs, spmatrix=True)
    assert (given.T != anndata.read_h5ad(run.results / "matrix/atac.h5ad").X).nnz == 0
    cells = run.table("topics/clusters.tsv")
    assert adjusted_rand_score(cells["label"], cells["cluster"]) > 0.43  # what LSI reaches on either


def test_forebrain_topics_separate_the_studys_cell_types(data, tmp_path):
    study = f"""
        study_dir: {data}/atac/preissl2018_forebrain
        atac: {{matrix: matrix.mtx.gz, regions: regions.bed, cells: cells.tsv}}
        topics: {{counts: [10, 15, 20, 30], replicates: 0}}
    """
    scores = []
    for seed in "123":
        model = anndata.read_h5ad(run_study(study, tmp_path, "--seed", seed, "-resume").results / "topics/model.h5ad")
        clusters = hierarchy.fcluster(hierarchy.ward(model.obsm["X_topic_zscores"]), 8, "maxclust")
        scores.append(adjusted_rand_score(model.obs["label"], clusters))
    print("ARI by seed:", np.round(scores, 3))
    assert len(set(scores)) == 3, "the seed did not reach the sampler"
    assert np.median(scores) >= 0.62


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    simulate_study(folder := tmp_path_factory.mktemp("simulated"), 1)
    return folder


def test_a_study_without_peaks_finds_the_enhancers_and_types_alike_in_containers(study, tmp_path, write):
    parameters = {
        "study_dir": str(study),
        "genome": {"fasta": "genome/genome.fa"},
        "atac": {"samples": "atac/samples.csv"},
    }
    run = run_study(parameters | {"topics": {"counts": [6, 9], "replicates": 0}}, tmp_path)
    cells = run.table("topics/clusters.tsv").merge(table(study / "truth/cells.tsv"), on="cell")
    assert adjusted_rand_score(cells["type"], cells["cluster"]) >= 0.9
    names, planted = ["chrom", "start", "end"], table(study / "atac/peaks.bed", names=["chrom", "start", "end"])
    consensus = run.table("groups/consensus_peaks.bed", names=names)
    assert touches(consensus, planted).mean() > 0.9
    # The weaker enhancers get a handful of fragments in a cluster.
    enhancers = table(study / "truth/enhancers.tsv").query("strength > strength.median()")
    assert touches(enhancers, consensus).mean() > 0.9

    cluster = cells.query("type == 'Astro'")["cluster"].mode()[0]
    peaks = run.table(f"groups/peaks/region_sets/atac_{cluster}_peaks.bed", names=names)
    found = enhancers.assign(is_peak=touches(enhancers, peaks)).groupby("programme")["is_peak"].mean()
    assert found["Astro"] > 0.8
    assert found["Neuron"] < 0.2
    assert f"atac_{cluster}_peaks" in set(run.table("motifs/enrichment.tsv")["region_set"])

    files = run.files()
    shutil.rmtree(run.results)
    write("launch/nextflow.config", SAME_BLAS)
    assert run_study((tmp_path / "study.yaml").read_text(), tmp_path, "-profile", ENGINE).files() == files


def test_fits_in_legs_give_the_same_model_which_then_serves_as_a_reference(study, tmp_path, write):
    atac = {"samples": f"{study}/atac/samples.csv", "regions": f"{study}/atac/peaks.bed"}
    topics = {"counts": [9], "replicates": 0}
    whole = run_study({"atac": atac, "topics": topics}, tmp_path)
    files, cells = whole.files(), whole.table("topics/clusters.tsv")
    legs = run_study({"atac": atac, "topics": topics | {"checkpoint_minutes": 0}}, tmp_path, "-resume")
    assert {"FIT", "FIT_2", "FIT_3", "FIT_4"} <= legs.executed()
    assert legs.files() == files

    write("reference.h5ad", files["topics/model.h5ad"])
    write("counts.h5ad", files["matrix/atac.h5ad"])
    write(
        "same.chain",
        "".join(f"chain 1 chr{each} 3000000 + 0 3000000 {each} 3000000 + 0 3000000 1\n3000000\n" for each in "12"),
    )
    table(study / "truth/enhancers.tsv").query("programme == 'Astro'").to_csv(tmp_path / "a.bed", sep="\t", index=False)
    write("sets.csv", "name,regions\nglial,a.bed\n")
    topics |= {"reference": "reference.h5ad", "chain": "same.chain"}
    run = run_study(
        {"seed": 5, "atac": {"matrix": "counts.h5ad"}, "topics": topics, "region_sets": "sets.csv"}, tmp_path
    )
    assert (run.table("topics/reference/projected.tsv")["reference_cluster"] == cells["cluster"]).mean() > 0.98
    assert run.table("topics/reference/topics.tsv")["auc"][:5].min() > 0.5
    scores = run.table("topics/signatures_in_cells.tsv.gz").merge(table(study / "truth/cells.tsv"))
    assert scores.groupby("type")["auc"].median().idxmax() == "Astro"
    assert run.table("topics/signatures_in_topics.tsv")["auc"][0] > 0.5


@pytest.mark.parametrize("form", [{"topic_context": "CG", "topic_regions": "atac/peaks.bed"}, {"topic_context": "CH"}])
def test_topics_of_methylation_find_the_types_from_binary_or_weighted_values(study, tmp_path, form):
    parameters = {"study_dir": str(study), "genome": {"fasta": "genome/genome.fa"}}
    parameters["methylomes"] = {"cells": "methylomes/cells.csv"} | form
    parameters["topics"] = {"counts": [6, 9], "replicates": 0, "beta_levels": 1 if "topic_regions" in form else 10}
    cells = run_study(parameters, tmp_path).table("topics/beta/clusters.tsv").merge(table(study / "truth/cells.tsv"))
    print("ARI", score := adjusted_rand_score(cells["type"], cells["cluster"]))
    assert score > 0.75
