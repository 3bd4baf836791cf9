"""The simulated study, run by a wheel that is installed outside the checkout, against its planted truth."""

import importlib.metadata
import json
import re
import subprocess
import sys
from pathlib import Path

import mudata
import numpy as np
import pandas as pd
import pybigtools
import pytest
from sklearn.metrics import adjusted_rand_score, silhouette_score

from cisweave.io.nodes import read_nodes
from cisweave.simulate.plan import PROGRAMMES
from cisweave.study.software import tool_digests
from tests.builders import table, touches
from tests.pipeline.runs import CHECKS, launch

EXCITATORY, SIDES = ["Exc-upper", "Exc-deep"], ["hypo", "hyper"]


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], cwd=Path(__file__).parents[2], check=True)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    uv("build", "--wheel", "--out-dir", folder)
    wheel, locked = f"{next(folder.glob('*.whl'))}[tracks]", folder / "locked.txt"
    uv("export", "--frozen", "--no-hashes", "--no-emit-project", "--extra=tracks", "--output-file", locked)
    uv("venv", "--python", sys.executable, folder / "venv")
    uv("pip", "install", "--compile-bytecode", "--python", folder / "venv", "--constraints", locked, wheel)
    return folder / "venv/bin/cisweave"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("demo")


@pytest.fixture(scope="module")
def demo(installed, folder):
    return launch([installed, "demo", "--outdir", "."], folder)


@pytest.fixture(scope="module")
def truth(demo, folder):
    return {path.stem: table(path) for path in (folder / "study/truth").glob("*.tsv")}


@pytest.fixture(scope="module")
def cluster_of(demo, truth):
    """Give each planted type's methylome cluster."""
    cells = demo.table("cells/clusters.tsv").merge(truth["cells"], on="cell")
    return cells.groupby("type")["cluster"].agg(lambda clusters: clusters.mode()[0])


@pytest.mark.parametrize(("assay", "name"), [("methylome", "cells/clusters.tsv"), ("atac", "topics/clusters.tsv")])
def test_finds_the_cell_types(demo, truth, assay, name):
    found, planted = demo.table(name), truth["cells"].query("assay == @assay")
    both = found.merge(planted, on="cell")
    assert len(both) == len(found), "an empty droplet was taken for a cell"
    assert len(both) >= 0.95 * len(planted)
    assert adjusted_rand_score(both["type"], both["cluster"]) >= 0.9


def test_cells_are_counted_in_batches_and_each_topic_count_is_a_task(demo):
    tags = demo.tasks().groupby("process")["tag"].agg(list)
    assert len(tags["COUNT_METHYLOMES"]) == 5  # 300 cells, 64 at a time
    fits = []
    for assay, folder in {"atac": "topics", "nome": "topics/nome"}.items():
        chosen = demo.table(f"{folder}/model_selection.tsv").query("selected")["topics"].item()
        jobs = [(count, 1) for count in (3, 6, 9, 12)] + [(chosen, 2), (chosen, 3)]
        fits += [f"{assay}, {count} topics, seed {seed}" for count, seed in jobs]
    assert sorted(tags["FIT"]) == sorted(fits)


def test_says_that_the_best_count_is_the_last_one_tried(demo):
    assert "Topics of atac: The best count, 12, is the largest that was tried" in demo.printed
    assert demo.table("topics/likelihood_traces.tsv").groupby("topics")["sweep"].max().tolist() == [500] * 4


def test_quality_is_measured_for_each_sample_and_cell(demo):
    cells = demo.table("topics/clusters.tsv")
    assert cells["duplicates"].median() == pytest.approx(0.4, abs=0.01)  # reads per fragment are geometric, p = 0.6
    assert cells["tss_enrichment"].median() > 3
    barcodes = demo.table("matrix/qc/donor2/barcodes.tsv")
    assert set(barcodes["barcode"][barcodes["failed"].isna()]) == set(cells.query("sample == 'donor2'")["barcode"])


def test_markers_name_the_atac_clusters_whose_regions_and_tracks_are_their_enhancers(demo, truth):
    cells = demo.table("topics/clusters.tsv").merge(truth["cells"], on="cell")
    type_of = cells.groupby("cluster")["type"].agg(lambda types: types.mode()[0])
    names = demo.table("topics/cluster_names.tsv").set_index("cluster")
    assert names["best_match"].to_dict() == type_of.to_dict()
    assert names["cell_type"].dropna().to_dict() == type_of[names["score"] >= 2].to_dict() != {}
    dars, enhancers = demo.table("topics/dars.tsv.gz"), truth["enhancers"].merge(truth["programmes"])
    for cluster, cell_type in type_of.items():
        is_used = np.array([cell_type in types.split(",") for types in enhancers["types"]])
        own = dars[dars["cluster"] == cluster]
        assert touches(enhancers.query("programme == @cell_type"), own).mean() >= 0.5
        assert touches(own, enhancers[~is_used]).mean() <= 0.05
        with pybigtools.open(str(demo.results / f"groups/tracks/{cluster}.bw")) as track:
            heights = np.array([track.values(*row, fillna=0).mean() for row in enhancers.iloc[:, :3].to_numpy()])
        assert np.median(heights[is_used]) > 3 * np.median(heights[~is_used])


def test_the_topic_with_the_best_gene_set_has_that_programmes_enhancers_and_motif(demo, truth):
    best = demo.table("topics/gene_sets.tsv").iloc[0]
    regions = demo.bed(f"topics/region_sets/{best['region_set']}.bed")
    assert regions.merge(truth["enhancers"])["programme"].mode()[0] == best["gene_set"]
    assert best["qvalue"] < 0.01
    planted = truth["programmes"].set_index("programme").loc[best["gene_set"]]
    for name in ("cistarget", "differential"):
        found = demo.table(f"motifs/{name}.tsv").query("region_set == @best.region_set").head(5)
        assert found.set_index("motif_id")["qvalue"][planted["motif_id"]] < 0.01
    assert planted["motif_name"] in set(demo.table("motifs/cistromes.tsv.gz")["factor"])


def test_gene_body_mch_differs_between_sisters_in_their_planted_genes(demo, truth):
    genes = mudata.read_h5ad(demo.results / "matrix/counts.h5mu", "genes")
    types = truth["cells"].set_index("cell")["type"]
    methylated, coverage = (genes.to_df(layer).groupby(types).sum() for layer in ("mc_CH", "cov_CH"))
    fold = methylated.loc["Exc-upper"] / coverage.loc["Exc-upper"] / (methylated / coverage).loc["Exc-deep"]
    assert (sum(fold < 0.5), sum(fold > 2)) == (PROGRAMMES["Exc-upper"].genes, PROGRAMMES["Exc-deep"].genes)


def test_markers_in_mch_and_rna_are_each_types_own_genes_and_name_it(demo, folder, cluster_of):
    programmes = [line.split("\t") for line in (folder / "study/genome/programmes.gmt").read_text().splitlines()]
    markers, names = demo.table("cells/markers.tsv"), demo.table("cells/cluster_names.tsv").set_index("cluster")
    for cell_type, cluster in cluster_of.items():
        own = next(set(genes) for name, _, *genes in programmes if name == cell_type)
        used = {gene for name, _, *genes in programmes if cell_type in PROGRAMMES[name].cell_types for gene in genes}
        found = markers.query("cluster == @cluster").groupby("modality")["gene_name"].agg(set)
        assert names["cell_type"][cluster] == cell_type
        assert own & found["RNA"]
        assert set.union(*found) <= used
        assert own <= found["mCH"] or cell_type == "Astro"  # which has little mCH


def test_the_maps_keep_each_type_together_and_the_modalities_are_stored(demo, truth):
    data = mudata.read_h5mu(demo.results / "cells/embedding.h5mu")
    assert set(data.mod) == {"mCG", "mCH", "RNA", "NOMe"}
    types = truth["cells"].set_index("cell")["type"][data.obs_names]
    assert min(silhouette_score(data.obsm[name], types) for name in ("X_umap", "X_tsne")) > 0.5
    assert data.obs["subcluster"].nunique() == types.nunique()


def test_each_types_tracks_show_its_enhancers_unmethylated_and_open(demo, truth, cluster_of):
    enhancers = truth["enhancers"].query("programme in ('Astro', 'Neuron')")
    for name, sign in {"mCG": -1, "GmCY": 1}.items():
        with pybigtools.open(str(demo.results / f"groups/tracks/{cluster_of['Astro']}.{name}.bw")) as track:
            levels = [
                np.ma.masked_invalid(track.values(*row, fillna=np.nan)).mean()
                for row in enhancers.iloc[:, :3].to_numpy()
            ]
        by_programme = pd.Series(levels, dtype=float).groupby(enhancers["programme"].to_numpy()).median()
        assert sign * (by_programme["Astro"] - by_programme["Neuron"]) > 0.2


def test_nome_topics_tell_the_classes_of_cell_apart(demo, truth):
    cells = demo.table("topics/nome/clusters.tsv").merge(truth["cells"], on="cell")
    assert adjusted_rand_score(cells["type"].str[:3], cells["cluster"]) >= 0.75
    assert cells["nome_fdr"].median() < 0.1


def test_sister_types_are_sisters_in_the_tree_with_full_support(demo, cluster_of):
    newick, nodes = (demo.results / "lineage/tree.newick").read_text(), demo.table("lineage/nodes.tsv")
    pairs = {frozenset(pair) for pair in re.findall(r"\((c\d+):[\d.]+,(c\d+):[\d.]+\)", newick)}
    assert pairs == {frozenset(cluster_of[pair]) for pair in (["Exc-upper", "Exc-deep"], ["Inh-MGE", "Inh-CGE"])}
    assert list(nodes.query("cell_types == 2")["support"]) == [1, 1]
    assert f"{demo.table('lineage/nodes/node1/summary.tsv')['dmrs'].item()} DMRs" in demo.text("lineage/tree.svg")


def test_each_side_of_a_node_is_the_sum_of_the_cell_types_below_it(demo):
    (root,) = read_nodes(demo.results / "lineage/nodes.json")
    found = demo.table("lineage/nodes/node1/rms_results.tsv.gz").set_index(["chr", "pos"])
    assert len(found) > 0
    for daughter in root.daughters:
        columns = ["chrom", "position", "strand", "context", "mc", "cov", "flag"]
        rows = pd.concat(demo.table(f"groups/{leaf.name}.allc.tsv.gz", names=columns) for leaf in daughter.leaves())
        rows = rows[rows["context"].str.fullmatch("[^G]CG.")]
        summed = rows.groupby(["chrom", rows["position"] - (rows["strand"] == "-")])["cov"].sum()
        assert list(found[f"h_{daughter.name}"]) == list(summed[found.index])


def test_each_types_dmrs_are_its_enhancers(demo, truth, cluster_of):
    enhancers = truth["enhancers"].merge(truth["programmes"])
    for cell_type, cluster in cluster_of.items():
        hypo, hyper = (demo.bed(f"lineage/cell_types/region_sets/{cluster}/{cluster}_{side}.bed") for side in SIDES)
        is_used = np.array([cell_type in types.split(",") for types in enhancers["types"]])
        assert touches(hypo, enhancers[is_used]).mean() >= 0.95
        assert touches(hyper, enhancers[~is_used]).mean() >= 0.95
        assert touches(enhancers.query("programme == @cell_type"), hypo).mean() >= 0.5


def test_each_branchs_own_factor_leads_its_family_and_one_is_flagged_as_opposite(demo, truth, cluster_of):
    regulators, planted = demo.table("motifs/regulators.tsv"), truth["programmes"].set_index("programme")["motif_name"]
    for cell_type, cluster in cluster_of.items():
        best = regulators[regulators["branch"] == cluster].iloc[0]
        assert (best["factor"], best["verdict"], best["gene_layers"]) == (planted[cell_type], "candidate", 2)
    upper, deep = (regulators.query("branch == @each").set_index("factor") for each in cluster_of[EXCITATORY])
    assert set(upper["verdict"][["MEF2A", "MEF2B", "MEF2D"]]) == {"motif only"}
    assert upper["family"][["MEF2A", "MEF2C"]].nunique() == 1
    assert list(deep.query("verdict == 'opposite'").index) == ["MEF2B"]
    figure = demo.text(f"motifs/regulators/{deep['node'].iloc[0]}.svg")
    assert all(f">{label}<" in figure for label in ("TBR1", "MEF2B*", "MEF2C", "Gene-body mCH", "RNA"))


def test_the_sites_behind_a_result_are_where_its_motif_was_planted(demo, truth, cluster_of):
    found = demo.table("motifs/enrichment.tsv").query("kind == 'branch_dmr' and motif_name == 'MEF2C'").iloc[0]
    sites = demo.bed(f"motifs/sites/{found['region_set']}.bed.gz", "motif_id").query("motif_id == @found.motif_id")
    assert (found["cell_type"], len(sites)) == (cluster_of["Exc-upper"], found["foreground_hits"])
    middles = truth["enhancers"].query("programme == 'Exc-upper'").eval("start = start + 150\nend = end - 150")
    assert touches(sites, middles).mean() > 0.8


def test_finds_each_types_motif_most_strongly_in_its_own_dmrs(demo, truth, cluster_of):
    enrichment = demo.table("motifs/enrichment.tsv")
    qvalues = enrichment.pivot(index="motif_id", columns="region_set", values="qvalue")
    # Half of a type's DMRs among all types are shared with its sister, which dilutes its own motif.
    against_sister = enrichment.query("kind == 'branch_dmr'").set_index(["motif_id", "cell_type"])["qvalue"]
    planted = truth["programmes"].set_index("programme")["motif_id"]
    for cell_type in cluster_of.index:
        across_types = qvalues.loc[planted[cell_type], cluster_of + "_hypo"]
        assert across_types.idxmin() == f"{cluster_of[cell_type]}_hypo"
        assert against_sister[planted[cell_type], cluster_of[cell_type]] < 0.01


def test_each_atac_topic_shows_the_motif_of_its_enhancers_or_none(demo, truth):
    enhancers = truth["enhancers"].merge(truth["programmes"]).fillna("")
    enrichment = demo.table("motifs/enrichment.tsv").groupby("region_set")
    for topic in demo.table("topics/region_sets/atac_topics.tsv").itertuples():
        regions = demo.bed(f"topics/region_sets/{topic.file}")
        planted, found = regions.merge(enhancers)["motif_id"].mode()[0], enrichment.get_group(topic.name)
        assert planted in list(found["motif_id"][:20]) if planted else found["qvalue"].min() > 0.05


def test_ranks_factors_by_their_sensitivity_to_methylation(demo, truth):
    ranking = demo.table("selex/ranking.tsv").drop(columns="call").merge(truth["factors"])
    ranks = ranking.groupby("call")["rank"]
    assert ranking["rank"].count() == len(truth["factors"])
    assert ranks.max()["MethylMinus"] < ranks.min()["Little effect"]
    assert ranks.max()["Little effect"] < ranks.min()["MethylPlus"]
    verdicts = ranking.fillna({"sensitive": ""}).groupby("call")["sensitive"].agg(set).to_dict()
    assert verdicts == {"MethylMinus": {"more"}, "Little effect": {""}, "MethylPlus": {"less"}}
    assert demo.table("selex/dinucleotides.tsv")["factors"].sum() == len(ranking)
    pvalues = demo.table("selex/bin_tests.tsv").set_index(["class", "bin"])["enrichment_pvalue"]
    assert pvalues["MethylMinus", 1] < 0.05
    assert pvalues["MethylPlus", 5] < 0.05


def test_a_factor_that_methylation_draws_opens_its_sites_in_hypermethylated_dmrs(demo, truth):
    profiles = demo.table("selex/profiles.tsv.gz").merge(demo.table("selex/ranking.tsv")[["motif_id", "call"]])
    heights = profiles.query("direction == 'hyper'").groupby(["call", "offset"])["accessibility"].mean()
    assert heights["MethylPlus", 0] > 3 * max(heights["MethylPlus", 800], heights["MethylMinus", 0])
    assert "in hypermethylated DMRs" in demo.text("selex/profiles.svg")
    assert "SIM01_methyl" in demo.text("selex/ranking.svg")


def test_finds_the_traits_cell_type_and_nothing_for_the_null_trait(demo, truth, cluster_of):
    results = demo.table("heritability/results.tsv")
    for _, tests in results.query("trait == 'simulated_trait' and kind == 'cell_type_dmr'").groupby("model"):
        best = tests.iloc[0]
        assert best["cell_type"] == cluster_of[truth["traits"].set_index("trait")["type"]["simulated_trait"]]
        assert best["qvalue"] < 0.01
        assert best["enrichment"] > 1
        assert best["cells"] == (demo.table("cells/clusters.tsv")["cluster"] == best["cell_type"]).sum()
    assert {"open_dmr", "closed_dmr"} <= set(results["kind"])
    assert f"({best['cells']:.0f} cells, {best['regions']} regions)" in demo.text("heritability/heat_map.svg")
    assert "open DMRs" in demo.text("heritability/strata/simulated_trait.svg")
    assert set(demo.table("topics/region_sets/atac_topics.tsv")["name"]) <= set(results["annotation"])
    assert results.query("trait == 'simulated_null'")["qvalue"].min() > 0.05


def test_records_the_software(demo):
    versions = json.loads((demo.results / "pipeline_info/versions.json").read_bytes())
    assert versions["libraries"]["anndata"] == importlib.metadata.version("anndata")
    assert versions["tools"] == tool_digests()
    assert re.fullmatch(r"\d\d\.\d\d\.\d+.*", versions["nextflow"])
    assert "CHECK_PARAMETERS" in (demo.results / "pipeline_info/timeline.html").read_text()


@pytest.fixture
def resume(demo, installed, folder):
    """Resume the demo with some options. The tests that use this come last, since they change its results."""
    return lambda *options: launch([installed, "run", "study/study.yaml", "-resume", *options], folder)


def test_a_study_without_peaks_is_told_at_the_start_that_it_needs_macs3(demo, installed, folder, tmp_path, write):
    study = {"study_dir": f"{folder}/study", "genome": {"fasta": "genome/genome.fa"}}
    path = write("study.json", json.dumps(study | {"atac": {"samples": "atac/samples.csv"}}))
    run = launch([installed, "run", path], tmp_path, succeeds=False)
    assert "needs MACS3. Install it with pip install 'cisweave[peaks]'" in run.printed
    assert run.executed() == {"CHECK_PARAMETERS"}


def test_a_second_run_is_all_cached(demo, resume):
    before = demo.files()
    assert resume().executed() == set()
    assert demo.files() == before


def test_an_option_reruns_only_its_task_and_a_removed_trait_leaves_no_result(demo, resume, folder):
    before = demo.files()
    pd.read_csv(folder / "study/gwas/traits.csv").head(1).to_csv(folder / "study/gwas/fewer.csv", index=False)
    (demo.results / "heritability/notes.txt").write_text("the user's own")
    changed = resume("--selex.min_matches", "1000", "--heritability.traits", "study/gwas/fewer.csv")
    assert changed.executed() == CHECKS | {"RANK", "DRAW", "GATHER"}
    assert changed.table("selex/ranking.tsv")["rank"].isna().all()
    assert set(changed.table("heritability/results.tsv")["trait"]) == {"simulated_trait"}
    assert not [name for name in changed.files() if "simulated_null" in name]
    assert {name for name in before.keys() ^ changed.files().keys() if "simulated_null" not in name} == {
        "heritability/notes.txt",
        "selex/profiles.svg",
        "selex/ranking.svg",
    }

    (demo.results / "heritability/notes.txt").unlink()
    assert resume().files() == before


def test_an_added_trait_reruns_no_ld_scores(resume, folder):
    sheet = folder / "study/gwas/more.csv"
    sheet.write_text((folder / "study/gwas/traits.csv").read_text() + "added,simulated_trait.txt.gz,50000\n")
    run = resume("--heritability.traits", sheet)
    assert run.executed() == CHECKS | {"MUNGE", "REGRESS", "GATHER", "DRAW"}
    assert set(run.tasks().query("process in ('MUNGE', 'REGRESS')")["tag"]) == {"added"}
    assert "added" in set(run.table("heritability/results.tsv")["trait"])


def test_an_added_topic_count_fits_only_that_model(resume):
    run = resume("--topics.counts", "3,4,6,9,12")
    assert sorted(run.tasks().query("process == 'FIT'")["tag"]) == ["atac, 4 topics, seed 1", "nome, 4 topics, seed 1"]
    interpreting = {"CLUSTER_CELLS", "DESCRIBE_REGIONS", "FIND_DARS", "GENE_ACTIVITY", "GREAT", "SPLIT", "TRACK"}
    testing = {"ENRICH", "CISTARGET", "CONTRAST", "REGULATORS", "DRAW"}
    testing |= {"PREPARE_SETS", "ANNOTATE", "LD_SCORES", "OVERLAPS", "REGRESS", "GATHER"}
    assert run.executed() == CHECKS | {"FIT", "SELECT"} | interpreting | testing
    assert sorted(run.table("topics/model_selection.tsv")["topics"]) == [3, 4, 6, 9, 12]


def test_a_plain_install_is_told_that_it_gets_no_tracks(resume, installed):
    uv("pip", "uninstall", "--python", installed.with_name("python"), "pybigtools")
    run = resume()
    assert "draws no bigWig tracks" in run.printed
    assert not run.executed()
    assert not list(run.results.rglob("*.bw"))
