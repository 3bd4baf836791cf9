"""Published data, each set from its own parameter file, against the studies' labels and the peers' outputs."""

import gzip

import pytest

from tests.builders import table, touches
from tests.pipeline.runs import run_study


def test_bulk_mouse_methylomes_give_methylpys_sites_and_their_replicates_the_dmrs_of_both(data, tmp_path, write):
    folder = data / "methyl/methylpy_mouse_P0_bulk"
    rows = [f"{name},{folder}/allc_P0_{name}.tsv.gz,{name[:2]}\n" for name in ("FB_1", "HT_1", "FB_2", "HT_2")]
    write("two.csv", "sample,allc,group\n" + "".join(rows[:2]))
    study = "lineage: {bulk: two.csv, merge_strands: false}  # as methylpy"
    theirs = table(folder / "expected/FB1_vs_HT1_rms_results.tsv.gz").set_index("pos")
    significant = set(table(folder / "expected/FB1_vs_HT1_rms_results_collapsed.tsv.DMS.bed", header=None)[2])

    found = run_study(study, tmp_path).table("lineage/cell_types/rms_results.tsv.gz").set_index("pos")
    counts = theirs.loc[found.index, ["mc_FB_1", "h_FB_1", "mc_HT_1", "h_HT_1"]]
    assert (found[["mc_FB", "h_FB", "mc_HT", "h_HT"]].to_numpy() == counts.to_numpy()).all()
    # methylpy's p-values are 3,000 simulations each, of which these allow two to be hits. Its own list is longer,
    # with an FDR of 0.02 where 0.01 was asked for.
    assert theirs["pvalue"][found.index].max() <= 3 / 3000
    assert len(found) >= len(significant) / 2

    write("four.csv", "sample,allc,group\n" + "".join(rows))
    write("tissues.nwk", "(FB,HT)tissues;")
    run = run_study("lineage: {bulk: four.csv, tree: tissues.nwk}", tmp_path, "-resume")
    forebrain = run.bed("lineage/nodes/tissues/region_sets/FB_vs_HT_hypo.bed").assign(chrom="1")
    both = table(folder / "expected/all4_rms_results_collapsed.tsv").rename(columns={"#chr": "chrom"}).assign(chrom="1")
    both = both[both["hypomethylated_samples"].isin(["FB_1,FB_2", "FB_2,FB_1"])]
    assert list(touches(both, forebrain)) == [True, True]


def test_ctcf_comes_first_in_its_own_peaks_and_other_motifs_can_be_chosen(data, tmp_path):
    study = f"""
        study_dir: {data}/motif/chip_known_answer
        motifs: {{sequences: CTCF_GM12878_top500_200bp.fa.gz, background: human_random_3160_600bp.fa.gz}}
    """
    best = run_study(study, tmp_path).table("motifs/enrichment.tsv").iloc[0]
    assert best["motif_name"] == "CTCF"
    assert best["qvalue"] < 1e-50

    meme = data / "motif/yin2017_methyl_selex/yin2017.meme.gz"
    for flag, value, source in [("--motifs.jaspar", "2024", "JASPAR2024"), ("--motifs.file", meme, meme.name)]:
        other = run_study(study, tmp_path, flag, value, "-resume").table("motifs/enrichment.tsv")
        assert set(other["motif_source"]) == {source}
        assert best["motif_id"] not in set(other["motif_id"])


def test_schizophrenia_gives_ldscs_coefficients(data, tmp_path, write):
    folder = data / "ldsc/scz_bip_chr1"
    theirs = table(folder / "expected/scz.cts.cell_type_results.txt").set_index("Name")
    write("traits.csv", f"trait,sumstats\nschizophrenia,{folder}/scz.sumstats.gz\n")
    heritability = {
        "traits": "traits.csv",
        "weights": f"{folder}/weights.",
        "baseline": f"{folder}/baseline4.",
        "annotations": [f"{folder}/{name}." for name in theirs.index],
        "chromosomes": [1],
    }
    ours = run_study({"heritability": heritability}, tmp_path).table("heritability/results.tsv")
    ours = ours[ours["model"] == "alone"]
    assert list(ours["annotation"]) == list(theirs.index)
    for row, (coefficient, error, _) in zip(ours.itertuples(), theirs.to_numpy(), strict=True):
        assert (row.coefficient, row.coefficient_se) == pytest.approx((coefficient, error), abs=0.01 * error)


def test_regions_and_a_panel_give_ldscs_coefficient(data, tmp_path, write):
    folder = data / "ldsc/scz_bip_chr1"
    for suffix in ("bed", "bim"):
        write(f"panel.1.{suffix}", gzip.decompress((folder / f"eur503_hm3.1.{suffix}.gz").read_bytes()))
    write("panel.1.fam", (folder / "eur503_hm3.1.fam").read_bytes())
    write("traits.csv", f"trait,sumstats\nschizophrenia,{folder}/scz.sumstats.gz\n")
    write("sets.csv", f"name,regions\ntoy C,{folder}/toy_regions/toyC.bed.gz\n")
    heritability = {
        "traits": "traits.csv",
        "build": "GRCh37",
        "panel": "panel.",
        "weights": f"{folder}/weights.",
        "baseline_regions": [f"{folder}/toy_regions/toy{name}.bed.gz" for name in "AB"],
        "chromosomes": [1],
    }
    run = run_study({"genome": {"build": "hg19"}, "region_sets": "sets.csv", "heritability": heritability}, tmp_path)
    (ours,) = run.table("heritability/results.tsv").itertuples()
    theirs = table(folder / "expected/toy/scz.results").set_index("Category").loc["toyCL2_0"]
    coefficient, error = theirs[["Coefficient", "Coefficient_std_error"]]
    assert ours.annotation == "toy C"
    assert (ours.enrichment, ours.enrichment_pvalue) == pytest.approx(
        tuple(theirs[["Enrichment", "Enrichment_p"]]), abs=0.005
    )
    assert (ours.coefficient, ours.coefficient_se) == pytest.approx((coefficient, error), abs=0.01 * error)
