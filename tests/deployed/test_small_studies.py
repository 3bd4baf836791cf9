"""Studies at the edges: odd names, and nothing to find."""

import html
import json

import pytest

from tests.builders import dna
from tests.pipeline.runs import SMALL_STUDY, cells_of, run_study, write_cells

STUDY = SMALL_STUDY.replace("chrom_sizes: sizes", "fasta: genome.fa")


@pytest.fixture
def folder(tmp_path, write, rng):
    write("my study's folder/genome.fa", f">chr1\n{dna(rng, 50_000)}\n")
    return tmp_path / "my study's folder"


def test_labels_and_paths_stay_text(folder):
    types = ["L2/3 IT", "Müller's $(touch pwned) glia", "NA", "-01"]
    files = ["a b.allc", "it's.allc", "#c&d;.allc", "`id` (1).allc"]
    cells = [(f"-cell {number}; x", types[number], files[number], number) for number in range(4)]
    write_cells(folder, [*cells, ("007", types[0], "e.allc", 0), ("1e3", types[0], "f.allc", 0)])
    run = run_study(STUDY, folder)

    clusters = run.table("cells/clusters.tsv", dtype=str, keep_default_na=False).set_index("cell")["cluster"]
    assert clusters.to_dict() == {"007": types[0], "1e3": types[0]} | {cell[0]: cell[1] for cell in cells}
    stems = {node["name"]: node["stem"] for node in json.loads((run.results / "lineage/nodes.json").read_bytes())}
    dmrs = run.table("lineage/cell_types/rms_results_collapsed.tsv", dtype=str, keep_default_na=False)
    assert list(dmrs["hypomethylated_samples"]) == types
    for stretch, name in enumerate(types):
        manifest = run.table(next(run.results.glob(f"lineage/cell_types/region_sets/{stems[name]}/*.tsv")))
        assert list(run.bed(f"lineage/cell_types/region_sets/{stems[name]}/{manifest['file'][0]}")["start"]) == [
            5000 * stretch
        ]
    assert "Müller's $(touch pwned) glia" in html.unescape(run.text("lineage/tree.svg"))
    assert not list(folder.rglob("pwned"))


@pytest.mark.parametrize("types", ["ab", "aa"], ids=["two types alike", "one type"])
def test_finding_nothing_is_a_result(folder, types):
    write_cells(folder, [(*cell[:3], 0) for cell in cells_of(types)])
    run = run_study(STUDY, folder)
    assert run.table("lineage/cell_types/rms_results_collapsed.tsv").empty
    enrichment = run.table("motifs/enrichment.tsv")
    assert enrichment.empty
    assert "qvalue" in enrichment


def test_subtypes_can_take_the_place_of_types(folder):
    write_cells(folder, cells_of("abab"))
    run = run_study(SMALL_STUDY, folder, "--lineage.level", "subcluster")
    assert list(run.table("lineage/nodes/node1/rms_results_collapsed.tsv")["hypomethylated_samples"]) == ["a.1", "b.1"]
