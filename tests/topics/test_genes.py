"""What ties regions to genes: annotation, activity and gene sets."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from cisweave.core.errors import InputError
from cisweave.core.naming import name_clusters
from cisweave.io.bed import read_bed
from cisweave.io.gene_lists import read_gmt
from cisweave.io.genes import read_exons, read_genes
from cisweave.topics.activity import activity_of_cells, activity_of_clusters, activity_of_topics
from cisweave.topics.annotate import annotate
from cisweave.topics.great import Great
from cisweave.topics.model import region_probabilities
from tests.builders import genes, model_of, planted_cells, regions, table


def great_genes(data, build):
    rows = table(data / f"motif/gene_sets/GREATv4.genes.{build}.tsv.gz").itertuples(index=False)
    return genes(*((chrom, at, at + 1, strand, name) for _, chrom, at, strand, name in rows))


def test_a_region_gets_its_type_and_the_nearest_start():
    known = genes(("chr1", 10_000, 20_000, "+", "a"), ("chr1", 40_000, 50_001, "-", "b"))
    places = [("1", at - 50, at + 50) for at in (9000, 15_000, 17_000, 35_000)] + [("2", 0, 9)]
    found = annotate(regions(*places), known, regions(("chr1", 14_900, 15_100)))
    assert list(found["region_type"]) == ["promoter", "exon", "intron", "intergenic", "intergenic"]
    assert list(found["gene"]) == ["a", "a", "a", "b", ""]
    assert list(found["distance"].fillna(0)) == [-1000, 5000, 7000, 15_000, 0]


@pytest.mark.parametrize("source", ["gencode", "ensembl"])
def test_real_annotations_give_the_distances_that_bedtools_does(data, bedtools, write, source):
    path = data / f"atac/annotation/{source}_human_slice.gtf.gz"
    known, points = read_genes(path), range(5000, 1_500_000, 7001)
    found = annotate(regions(*(("chr1", at, at + 1) for at in points)), known, read_exons(path))
    starts = sorted(np.where(known["strand"] == "+", known["start"], known["end"] - 1))
    files = [
        write(f"{name}.bed", "".join(f"1\t{at}\t{at + 1}\n" for at in each))
        for name, each in enumerate([points, starts])
    ]
    theirs = bedtools("closest", "-d", "-t", "first", "-a", files[0], "-b", files[1])
    assert list(found["distance"].abs()) == [int(row[-1]) for row in theirs]
    assert set(found["region_type"]) == {"promoter", "exon", "intron", "intergenic"}


def test_activity_weighs_the_regions_up_to_the_next_gene(rng):
    model = model_of(planted_cells(rng))  # its regions begin every 2 kb
    known = genes(
        ("chr1", 0, 9000, "+", "left"), ("chr1", 20_000, 21_000, "+", "a"), ("chr1", 25_000, 26_000, "+", "right")
    )
    distances = np.array([15_000 - 10_500, 15_000 - 12_500, 500, 0, 0, 0, 1000, 3000])
    weights = np.exp(-distances / 5000) + 1 / np.e
    predicted = model.obsm["X_topics"] @ region_probabilities(model)[5:13].T
    cells = activity_of_cells(model, activity_of_topics(model, known), 1, pd.Series(["A"]))
    assert cells.to_df()["a"].to_numpy() == pytest.approx(1e6 * predicted @ weights / weights.sum(), rel=1e-4)


def test_known_markers_name_the_forebrains_cell_types(forebrain, data):
    markers = {"AC": "Aqp4 Gja1 Slc1a3 Aldoc", "OC": "Mog Mbp Plp1 Mag", "MG": "C1qb Cx3cr1 Csf1r Ctss"}
    markers |= {"EX": "Neurod6 Slc17a7 Satb2 Neurod2", "IN": "Gad1 Gad2 Slc32a1 Dlx1"}
    listed = pd.DataFrame([(name, gene.upper()) for name in markers for gene in markers[name].split()])
    model = forebrain[1].copy()
    model.obs["cluster"] = model.obs["label"]
    by_cluster = activity_of_clusters(model, activity_of_topics(model, great_genes(data, "mm10")))
    names = name_clusters(by_cluster, listed.set_axis(["cell_type", "gene"], axis=1), 2)
    assert list(names["best_match"]) == list(names["cluster"].str[:2])
    assert list(names["cell_type"]) == list(names["best_match"].where(names["score"] >= 2, ""))
    assert (names["cell_type"] != "").sum() >= 7
    with pytest.raises(InputError, match=r"no marker \('x'\) is a gene"):
        name_clusters(by_cluster, pd.DataFrame({"cell_type": ["a"], "gene": ["x"]}), 2)


def test_greats_tests_by_hand():
    known = genes(
        *(("chr1", at, at + 9, "+", name) for name, at in {"a": 100_000, "b": 200_000, "c": 3_000_000}.items())
    )
    sets = {"first": ["A"], "rest": ["b", "c", "unknown"]}
    hits = regions(*(("1", at, at + 1) for at in (50_000, 150_000, 194_999, 195_000, 1_500_000)))
    found = Great(known, sets, {"chr1": 3_500_000}).test(hits).set_index("gene_set")
    shares = np.array([195_000, 1_200_000 - 101_000 + 1_500_000]) / 3_500_000
    assert list(found["regions"]) == [3, 3]
    assert found["pvalue"].to_numpy() == pytest.approx(stats.binom.sf(2, 5, shares))
    assert list(found["gene_pvalue"]) == pytest.approx([2 / 3, 1])
    with pytest.raises(InputError, match=r"no gene of the sets \('ENSG1'\) is among the genes \('a'"):
        Great(known, {"ids": ["ENSG1"]}, hits)


def test_gata1_peaks_are_of_blood_and_random_peaks_of_nothing(data, rng):
    sets, known = read_gmt(data / "motif/gene_sets/GO_Biological_Process_2021.gmt.gz"), great_genes(data, "hg19")
    sizes = (known.groupby("chrom")["end"].max() + 100_000).to_dict()
    found = Great(known, sets, sizes).test(read_bed(data / "motif/encode_peaks_hg19/Encode_GATA1_peaks.bed"))
    assert found.query("qvalue < 0.01")["gene_set"].str.contains("erythrocyte differentiation").any()

    peaks = read_bed(data / "atac/bams_per_cell/peaks.bed.gz")
    assert Great(known, sets, peaks).test(peaks.sample(5000, random_state=rng))["qvalue"].min() > 0.05
