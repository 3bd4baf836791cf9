"""Studies at the edges: odd names, and nothing to find."""

import json

import pytest

from tests.builders import allc_text, dna, sites
from tests.pipeline.runs import run_study

STUDY = "genome: {fasta: genome.fa}\nmethylomes: {cells: cells.tsv, batch_size: 2}\ncells: {labels: type}\n"


@pytest.fixture
def folder(tmp_path, write, rng):
    write("my study's folder/genome.fa", f">chr1\n{dna(rng, 50_000)}\n")
    return tmp_path / "my study's folder"


def write_cells(folder, cells):
    """Write cells, given as name, type, file and the 5 kb stretch that is unmethylated."""
    for _, _, file, stretch in cells:
        calls = [(position, 20 * (position // 5000 != stretch), 20) for position in range(0, 50_000, 50)]
        (folder / file).write_text(allc_text("chr1", sites(*calls)))
    rows = ["\t".join(cell[:3]) + "\n" for cell in cells]
    (folder / "cells.tsv").write_text("cell\ttype\tallc\n" + "".join(rows), "utf-8")


def test_labels_and_paths_stay_text(folder):
    types = ["L2/3 IT", "Müller's $(touch pwned) glia", "NA", "-01"]
    files = ["a b.allc", "it's.allc", "#c&d;.allc", "`id` (1).allc"]
    cells = [(f"-cell {number}; x", types[number], files[number], number) for number in range(4)]
    write_cells(folder, [*cells, ("007", types[0], "e.allc", 0), ("1e3", types[0], "f.allc", 0)])
    run = run_study(STUDY, folder)

    clusters = run.table("cells/clusters.tsv", dtype=str, keep_default_na=False).set_index("cell")["cluster"]
    assert clusters.to_dict() == {"007": types[0], "1e3": types[0]} | {cell[0]: cell[1] for cell in cells}
    stems = {node["name"]: node["stem"] for node in json.loads((run.results / "lineage/nodes.json").read_bytes())}
    for stretch, name in enumerate(types):
        dmrs = run.table(f"lineage/cell_types/{stems[name]}/dmrs.tsv", dtype={"hypo": str}, keep_default_na=False)
        assert list(dmrs.query("hypo == @name")["start"]) == [5000 * stretch]
    assert not list(folder.rglob("pwned"))


@pytest.mark.parametrize("types", ["ab", "aa"], ids=["two types alike", "one type"])
def test_finding_nothing_is_a_result(folder, types):
    write_cells(folder, [(f"cell{number}", name, f"{number}.allc", 0) for number, name in enumerate(types)])
    run = run_study(STUDY, folder)
    assert run.table("lineage/cell_types/a/dmrs.tsv").empty
    enrichment = run.table("motifs/enrichment.tsv")
    assert enrichment.empty
    assert "qvalue" in enrichment
