import numpy as np
import pytest
from scipy import stats

from cisweave.core.dna import decode
from cisweave.io.fasta import read_fasta
from cisweave.motifs.contrast import contrast
from cisweave.motifs.options import TargetOptions
from cisweave.motifs.target import Rankings, cistromes
from tests.builders import motif, table


def test_auc_nes_and_leading_edge_follow_cistarget(rng):
    scores, members = rng.random((60, 4000)), np.sort(rng.choice(4000, 150, replace=False))
    scores[7, members[:60]] += 0.9
    found, edges = Rankings(scores, np.zeros(4000, int), TargetOptions(auc_share=0.11), rng).test(members, rng)
    ranks = np.argsort(np.argsort(-scores))[:, members]
    auc = np.maximum(440 - 1 - ranks, 0).sum(1) / (440 * 150)
    assert found["auc"].to_numpy() == pytest.approx(auc)
    assert found["nes"].to_numpy() == pytest.approx(stats.zscore(auc))
    curves = (ranks[:, :, None] <= np.arange(880)).sum(1)
    last = (curves[7] - curves.mean(0) - 2 * curves.std(0)).argmax()
    assert {motif: set(edge) for motif, edge in edges.items()} == {7: set(members[ranks[7] <= last])}


def test_a_set_that_only_follows_composition_has_a_high_nes_but_no_low_qvalue(rng):
    strata, scores = rng.integers(10, size=4000), rng.random((60, 4000))
    scores[0] += strata == 0
    found, edges = Rankings(scores, strata, TargetOptions(), rng).test(np.flatnonzero(strata == 0)[:150], rng)
    assert found["nes"][0] > 3
    assert found["qvalue"].min() > 0.05
    assert not edges


def test_random_sets_give_uniform_pvalues(rng):
    rankings = Rankings(rng.random((100, 4000)), np.zeros(4000, int), TargetOptions(), rng)
    pvalues = [rankings.test(rng.choice(4000, 100, replace=False), rng)[0]["pvalue"] for _ in range(20)]
    assert stats.kstest(np.ravel(pvalues), "uniform").pvalue > 0.01


def test_a_cistrome_joins_a_factors_motifs():
    found = cistromes({0: np.array([4]), 1: np.array([4, 9])}, [motif("AC", "A::B(var.2)"), motif("AC", "A")])
    assert found.to_numpy().tolist() == [["A", 4, "A::B(var.2),A"], ["A", 9, "A"], ["B", 4, "A::B(var.2)"]]


def test_a_contrast_is_the_rank_sum_test(rng):
    scores, inside = rng.lognormal(size=(3, 200)), np.arange(200) < 50
    found = contrast(list(scores), inside, np.zeros(200, int), rng)
    assert found["pvalue"].to_numpy() == pytest.approx(stats.ranksums(scores[:, :50], scores[:, 50:], axis=1).pvalue)


def test_ctcf_leads_in_its_own_real_peaks(cisweave, data, write):
    folder, names = data / "motif/chip_known_answer", ["CTCF_GM12878_top500_200bp", "human_random_3160_600bp"]
    pieces = [decode(codes[:200]).decode() for name in names for _, codes in read_fasta(folder / f"{name}.fa.gz")]
    write("genome.fa", ">chr1\n" + "".join(pieces))
    rows = [f"chr1\t{start}\t{start + 200}\n" for start in range(0, 200 * len(pieces), 200)]
    for name, own in {"all": rows, "ctcf": rows[:500], "random": rows[500::3], "empty": []}.items():
        write(f"{name}.bed", "".join(own))
    inputs = "ctcf.bed random.bed empty.bed --regions all.bed --genome genome.fa --window 200"
    cisweave(f"motifs target {inputs} --out .")
    cisweave(f"motifs contrast {inputs} --out differential.tsv")
    found = table("cistarget.tsv")
    for best in (found, table("differential.tsv")):
        assert list(best.iloc[0][["region_set", "motif_name"]]) == ["ctcf", "CTCF"]
    assert set(found.query("enriched")["region_set"]) == {"ctcf"}
    assert 250 < len(table("cistromes.tsv.gz").query("factor == 'CTCF' and start < 100_000")) == found["targets"][0]
