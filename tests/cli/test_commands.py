"""Each step alone, as the manual shows it."""

import anndata
import numpy as np
import pytest

from cisweave.cli import TOOLS
from cisweave.core.errors import BAD_INPUT
from tests.builders import allc_text, dna, motif, sites, table

SAMPLES = dict.fromkeys(["A1", "A2", "B1"], ("chr2", "chr1", "scaffold")) | {"C1": ("1", "scaffold")}


@pytest.mark.parametrize("tool", TOOLS)
def test_every_tool_has_help(cisweave, tool):
    assert f"Usage: cisweave {tool}" in cisweave(f"{tool} --help")


def test_from_fragments_to_topics(cisweave, write, rng):
    write("peaks.bed", "".join(f"chr1\t{start}\t{start + 100}\n" for start in range(0, 5000, 100)))
    write(
        "fragments.tsv.gz", "".join(f"chr1\t{at}\t{at + 50}\tcell{at % 20}\t1\n" for at in rng.integers(4900, size=900))
    )
    cisweave("matrix atac --fragments fragments.tsv.gz --regions peaks.bed --out X.h5ad")
    for threads in (1, 2):
        cisweave(f"topics fit X.h5ad --topics 4 --iterations 20 --threads {threads} --out {threads}.h5ad")
    one, two = (anndata.read_h5ad(f"{threads}.h5ad").obsm["X_topics"] for threads in (1, 2))
    assert one.shape == (20, 4)
    assert (one == two).all()


def test_dmrs_of_two_files(cisweave, write, tmp_path):
    for name, methylated in {"A": 0, "B": 30}.items():
        write(f"{name}.allc.tsv.gz", allc_text("chr1", sites((10, methylated, 30), (20, methylated, 30))))
    cisweave("lineage dmr A.allc.tsv.gz B.allc.tsv.gz --out out")
    assert (tmp_path / "out/dmrs.bed").read_text() == "chr1\t10\t22\tA\n"

    for calls, message in {9: "cover no CG site in common", 1: "'far' has too little coverage"}.items():
        write("far.allc", allc_text("chr1", sites((500, 1, calls))))
        assert message in cisweave("lineage dmr A.allc.tsv.gz far.allc --out x", status=BAD_INPUT)


def test_dmrs_in_parts_are_those_of_one_command(cisweave, write, tmp_path, rng):
    write("bulk.csv", "sample,allc,group\n" + "".join(f"{name},{name}.allc,{name[0]}\n" for name in SAMPLES))
    cisweave("lineage tree --bulk bulk.csv --out .")
    for name, chromosomes in SAMPLES.items():
        levels = np.where(np.arange(300) // 10 == "ABC".index(name[0]) * 3, 0.1, 0.9)
        rows = [zip(range(0, 9000, 30), rng.binomial(20, levels), [20] * 300, strict=True) for _ in chromosomes]
        write(
            f"{name}.allc", "".join(allc_text(chrom, sites(*own)) for chrom, own in zip(chromosomes, rows, strict=True))
        )
        cisweave(f"lineage split {name}.allc --stem bulk.{name} --out cpgs")
    parts = [path.name for path in (tmp_path / "cpgs").iterdir() if path.is_dir()]
    for part in parts:
        cisweave(f"lineage test nodes.json cpgs/{part} --depths cpgs --out tested/{part}")
    cisweave(f"lineage call {' '.join(f'tested/{part}/cell_types.npz' for part in parts)} --out parts")
    cisweave(f"lineage dmr {' '.join(f'{name}.allc' for name in SAMPLES)} --groups A,A,B,C --out whole")
    assert len(parts) == 3
    assert table("whole/groups.tsv")["hypo_dmrs"].tolist() == [3, 3, 2]
    for name in ("rms_results.tsv.gz", "rms_results_collapsed.tsv", "groups.tsv", "region_sets/B/B_hypo.bed"):
        assert table(f"parts/{name}").equals(table(f"whole/{name}"))


def test_motifs_in_a_genome_and_in_its_regions(cisweave, write, rng):
    ctcf = "TGGCCACCAGGGGGCGCTA"
    write("genome.fa", ">chr1\n" + "".join(dna(rng, 240) + ctcf + dna(rng, 4741) for _ in range(60)))
    write("peaks.bed", "".join(f"chr1\t{start + 200}\t{start + 300}\n" for start in range(0, 300_000, 5000)))
    cisweave("motifs scan genome.fa --threshold 1e-9 --out hits.tsv")
    assert list(table("hits.tsv").query("motif_name == 'CTCF'")["start"]) == list(range(240, 300_000, 5000))
    cisweave("motifs enrich peaks.bed --genome genome.fa --jaspar 2018 --sites sites --out enrichment.tsv")
    behind = table("sites/user_peaks.bed.gz", header=None).groupby(3)
    found = table("enrichment.tsv").query("qvalue <= 0.05 or depletion_qvalue <= 0.05").set_index("motif_id")
    assert behind.size().to_dict() == found["foreground_hits"][found["foreground_hits"] > 0].to_dict()
    assert set(behind.get_group("MA0139.1")[1] % 5000) == {240}
    assert "CTCF" in list(table("enrichment.tsv")["motif_name"][:3])


def test_against_its_sister_a_branch_shows_only_the_motif_that_they_do_not_share(cisweave, write, rng):
    shared, own = "GATTACAGCA", "CCTAGTTGAC"
    blocks = [dna(rng, 200) + shared + (own if at % 2 else dna(rng, 10)) + dna(rng, 3780) for at in range(200)]
    write("genome.fa", ">chr1\n" + "".join(blocks))
    for side in (0, 1):
        write(f"{side}.bed", "".join(f"chr1\t{at * 4000}\t{at * 4000 + 420}\n" for at in range(side, 200, 2)))
    write("sets.tsv", "name,kind,node,sister,file\nleft,branch_dmr,n,right,0.bed\nright,branch_dmr,n,left,1.bed\n")
    matrices = {
        word: "".join(f"{' '.join(map(str, row))}\n" for row in motif(word).probabilities) for word in (shared, own)
    }
    write(
        "motifs.meme", "".join(f"MOTIF {word}\nletter-probability matrix:\n{rows}" for word, rows in matrices.items())
    )

    def found(flags, column):
        cisweave(f"motifs enrich sets.tsv --genome genome.fa --motifs motifs.meme {flags} --out out.tsv")
        return set(table("out.tsv").query(f"{column} < 0.01")[["region_set", "motif_id"]].itertuples(index=False))

    assert found("", "qvalue") == {("left", shared), ("right", shared), ("right", own)}
    assert found("--against-sister", "qvalue") == {("right", own)}
    assert found("--against-sister", "depletion_qvalue") == {("left", own)}


def test_ld_scores_of_regions(cisweave, write, data):
    folder = data / "ldsc/eur503_chr20_dense"
    write("all.bed", "chr20\t0\t9000000\n")
    write("none.bed", "chr20\t0\t1\n")
    cisweave(f"heritability ldscore '{folder}/eur503.20' --regions all.bed none.bed --out out")
    ours, theirs = table("out.l2.ldscore.gz"), table(folder / "expected/toy6_chunk50.20.l2.ldscore.gz")
    assert (ours["user_allL2"] - theirs.iloc[:, 3]).abs().max() <= 0.002
    assert not ours["user_noneL2"].any()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("motifs scan absent.fa --out hits.tsv", "error: absent.fa: there is no such file. Check the path.\n"),
        ("motifs scan a.fa --threshold 2 --out hits.tsv", "error: --threshold 2.0: Input should be less than"),
        ("motifs scan a.fa --out a.fa", "error: a.fa: is both an input and the output"),
        ("motifs scan a.fa --out hits.tsv", "error: a.fa, line 2: '?' is not a base"),
    ],
)
def test_bad_input_ends_with_a_message_and_changes_no_file(cisweave, write, tmp_path, arguments, message):
    write("a.fa", ">a\nAC?\n")
    assert cisweave(arguments, status=BAD_INPUT).startswith(message)
    assert [path.read_text() for path in tmp_path.iterdir()] == [">a\nAC?\n"]


def test_running_out_of_memory_ends_as_a_kill_would(cisweave, monkeypatch):
    monkeypatch.setattr("cisweave.cli.simulate.simulate_study", lambda *_: bytearray(2**62))
    assert "out of memory" in cisweave("simulate --out study", status=137)
