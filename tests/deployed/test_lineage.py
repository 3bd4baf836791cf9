"""The simulated methylomes with the user's classes, tree, replicates and bulk samples, and Yin et al.'s real motifs."""

import pytest

from cisweave.io.newick import read_newick
from cisweave.simulate.study import simulate_study
from tests.builders import dna, table, touches
from tests.pipeline.runs import SMALL_STUDY, cells_of, run_study, write_cells

CLASSES = {"Exc-upper": "excitatory", "Exc-deep": "excitatory", "Inh-MGE": "inhibitory", "Inh-CGE": "inhibitory"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Give a study whose sheet has each cell's type, class and donor. Three astrocytes are left as a rare type."""
    folder = tmp_path_factory.mktemp("lineage")
    simulate_study(folder, seed=3)
    cells = table(folder / "truth/cells.tsv").query("assay == 'methylome'")
    cells = cells.assign(allc="methylomes/" + cells["cell"] + ".allc.tsv.gz", animal=cells.index % 2)
    cells["class"], astrocytes = cells["type"].map(CLASSES), cells.query("type == 'Astro'")
    cells.drop(astrocytes.index[3:]).to_csv(folder / "cells.csv", index=False)
    astrocytes["allc"][3:].to_csv(folder / "astrocytes.txt", index=False, header=False)
    return folder


def study(**sections):
    cells = {"cells": "cells.csv", "nome": True}
    given = {"genome": {"fasta": "genome/genome.fa", "genes": "genome/genes.gtf"}, "methylomes": cells}
    light = {"groups": {"nome_peaks": False}, "topics": {"counts": [3], "iterations": 10, "replicates": 0}}
    return given | light | {"cells": {"labels": "type", "subclusters": False, "tsne": False}} | sections


def best(regulators):
    return regulators.query("rank == 1 and verdict == 'candidate'").set_index("branch")["factor"].to_dict()


@pytest.fixture(scope="module")
def by_class(folder, data):
    yin = data / "motif/yin2017_methyl_selex"
    selex = {
        "motifs": [f"{yin}/{name}_human_TFs.tf.gz" for name in ("Methyl_SELEX", "SELEX")],
        "calls": f"{yin}/table_S3_bisulfite_selex.csv",
        "min_matches": 3,
    }
    return run_study(study(lineage={"classes": "cells.csv"}, selex=selex), folder)


def test_each_class_has_its_tree_and_regulators_without_rna_and_a_rare_type_is_named(by_class):
    trees = {root.name: root.leaves() for root in read_newick(by_class.results / "lineage/tree.newick")}
    assert {leaf.name: name for name, leaves in trees.items() for leaf in leaves} == CLASSES
    assert "Astro is not tested, for too few cells: 3" in by_class.printed
    regulators = by_class.table("motifs/regulators.tsv")
    planted = {"Exc-upper": "MEF2C", "Exc-deep": "TBR1", "Inh-MGE": "LHX6", "Inh-CGE": "POU3F2"}
    assert regulators.query("rank == 1").set_index("branch")["factor"].to_dict() == planted
    # LHX6's motif says so little that these few DMRs do not show it.
    assert planted.items() - best(regulators).items() <= {("Inh-MGE", "LHX6")}
    assert regulators["rna_mean"].isna().all()
    assert set(regulators.query("factor == 'ETV1'")["call"]) == {"MethylMinus"}


def test_yins_matrices_are_ranked_or_explained_and_tested_at_the_differential_sites(by_class):
    ranking = by_class.table("selex/ranking.tsv")
    assert len(ranking) == 1787
    assert (ranking["rank"].isna() == ranking["note"].notna()).all()
    assert set(ranking["note"].dropna()) == {"too few matches", "too short to reach the threshold"}
    assert set(by_class.table("selex/bin_tests.tsv")["class"]) == {"MethylPlus", "MethylMinus", "CA"}
    enrichment = by_class.table("selex/enrichment.tsv")
    assert list(enrichment.groupby("cell_type").size()) == [1787] * 4


def test_a_real_motif_at_one_branchs_sites_is_joined_to_its_unmethylated_gene(data, tmp_path, write, rng):
    planted = "".join(dna(rng, 5) + "ACCGGAAGTG" + dna(rng, 35) for _ in range(100))  # ETV1's, in type a's DMR
    write("genome.fa", f">chr1\n{planted}{dna(rng, 45_000)}\n")
    names = ["Etv1", "Elk1", *(f"gene{number}" for number in range(8))]
    write(
        "genes.bed", "".join(f"chr1\t{at * 5000}\t{at * 5000 + 4000}\t{name}\t0\t+\n" for at, name in enumerate(names))
    )
    write_cells(tmp_path, cells_of("ababab"))
    yin = data / "motif/yin2017_methyl_selex"
    selex = f"selex: {{motifs: {yin}/Methyl_SELEX_human_TFs.tf.gz, calls: {yin}/per_motif_calls_taipale_lab.csv}}"
    run = run_study(SMALL_STUDY.replace("chrom_sizes: sizes", "fasta: genome.fa, genes: genes.bed") + selex, tmp_path)
    found = run.table("selex/regulators.tsv").query("verdict in ('candidate', 'opposite')")
    assert found[["branch", "factor", "verdict", "call", "methylation"]].to_numpy().tolist() == [
        ["a", "ETV1", "candidate", "MethylMinus", "mCG"],
        ["b", "ELK1", "opposite", "MethylMinus", "mCG"],
    ]
    assert ">ELK1*<" in run.text("selex/regulators/node1.svg")


def test_the_users_tree_with_replicates_and_a_bulk_sample_against_the_sister(by_class, folder, cisweave):
    files = " ".join(f"'{folder / name}'" for name in (folder / "astrocytes.txt").read_text().split())
    cisweave(f"groups pool {files} --only CG --out '{folder}/glia.allc.tsv.gz'")
    (folder / "bulk.csv").write_text("sample,allc\nsorted glia,glia.allc.tsv.gz\n")
    (folder / "own.nwk").write_text("(((Exc-upper,Inh-MGE)mixed,Exc-deep,Inh-CGE)neurons,sorted_glia);")
    (folder / "factors.csv").write_text("motif,gene\nRFX3,Gene1\n")
    lineage = {"tree": "own.nwk", "replicate": "animal", "bulk": "bulk.csv"}
    run = run_study(
        study(lineage=lineage, motifs={"against_sister": True, "factors": "factors.csv"}), folder, "-resume"
    )

    groups = run.table("lineage/cell_types/groups.tsv").set_index("group")
    assert groups["replicates"][["Exc-deep", "sorted glia"]].tolist() == [2, 1]
    assert list(run.table("lineage/nodes/neurons/groups.tsv")["group"]) == ["mixed", "Exc-deep", "Inh-CGE"]
    enhancers, dmrs = table(folder / "truth/enhancers.tsv"), run.bed("lineage/nodes/node1/dmrs.bed", "hypo")
    assert touches(enhancers.query("programme == 'Neuron'"), dmrs.query("hypo == 'neurons'")).mean() > 0.5
    assert touches(enhancers.query("programme == 'Astro'"), dmrs.query("hypo != 'neurons'")).mean() > 0.5

    found = run.table("motifs/enrichment.tsv").query("node == 'node1' and motif_name == 'RFX3'").set_index("cell_type")
    assert max(found["qvalue"]["neurons"], found["depletion_qvalue"]["sorted glia"]) < 0.01
    regulators = run.table("motifs/regulators.tsv")
    assert best(regulators)["Exc-deep"] == "TBR1"
    assert set(regulators.query("factor == 'GENE1'")["motif_name"]) == {"RFX3"}
    assert not (run.results / "selex").exists()
