from dataclasses import replace

import numpy as np
import pytest

from cisweave.core.dna import C, G, N, is_cpg
from cisweave.core.sequences import Genome, Sequences
from cisweave.io.fasta import read_fasta
from cisweave.io.jaspar import read_jaspar
from cisweave.io.motifs import read_motifs
from cisweave.motifs.enrich import enrich
from cisweave.motifs.odds import each_average_odds
from cisweave.motifs.options import EnrichmentOptions
from cisweave.motifs.pairing import Backgrounds
from tests.builders import dna, motif, sequences, table


def test_gives_ames_pvalues_but_for_the_last_window_that_ame_skips(data, monkeypatch):
    def without_last_windows(matrices, scored):
        codes = scored.codes.copy()
        codes[scored.ends - 1] = N
        return each_average_odds(matrices, replace(scored, codes=codes))

    monkeypatch.setattr("cisweave.motifs.enrich.each_average_odds", without_last_windows)
    folder = data / "motif/golden_ame_fimo"
    peaks, control = (
        Sequences.pack(codes for _, codes in read_fasta(folder / f"{name}.fa.gz"))
        for name in ("ctcf", "human_random_1000_200bp")
    )
    ours = enrich(peaks, control, read_motifs([folder / "JASPAR2018_CORE_vertebrates.meme.gz"]))
    both = ours.merge(
        table(folder / "ame_ctcf.tsv").query("`adj_p-value` < 0.05"), left_on="motif_id", right_on="motif_ID"
    )
    assert len(both) > 50
    assert both[["foreground_hits", "background_hits"]].to_numpy().tolist() == both[["TP", "FP"]].to_numpy().tolist()
    np.testing.assert_allclose(both["log10_pvalue"], np.log10(both["adj_p-value"]), atol=0.02)


def test_a_planted_word_is_found_and_no_other(rng):
    motifs = [motif(dna(rng, 9), f"other{number}") for number in range(30)] + [motif("GATTACAGC", "planted")]
    peaks = sequences(*(dna(rng, 91) + ("GCTGTAATC" if number % 3 == 0 else dna(rng, 9)) for number in range(150)))
    found = enrich(peaks, sequences(*(dna(rng, 100) for _ in range(600))), motifs)
    assert list(found.query("qvalue < 0.05")["motif_name"]) == ["planted"]
    assert enrich(sequences(), peaks, motifs).empty
    swapped = enrich(sequences(*(dna(rng, 100) for _ in range(600))), peaks, motifs).query("depletion_qvalue < 0.05")
    assert list(swapped["motif_name"]) == ["planted"]
    assert found["log2_fold"].iloc[0] > 4 > -4 > swapped["log2_fold"].item()


def read_sequences(path):
    return Sequences.pack(codes for _, codes in read_fasta(path))


def enriched_in(foreground, background, rng, **options):
    return enrich(
        *Backgrounds(Genome([]), background, EnrichmentOptions(**options)).pair(foreground, rng), read_jaspar(2018)
    )


def test_as_shipped_the_plain_background_is_within_a_small_factor_of_ames_table(data, rng):
    folder = data / "motif/golden_ame_fimo"
    peaks, control = (read_sequences(folder / f"{name}.fa.gz") for name in ("ctcf", "human_random_1000_200bp"))
    theirs = table(folder / "ame_ctcf.tsv").query("`adj_p-value` < 0.05").set_index("motif_ID")["adj_p-value"]
    ours = enriched_in(peaks, control, rng, match_background=False).set_index("motif_id")["log10_pvalue"][theirs.index]
    assert (ours - np.log10(theirs)).abs().median() < 0.1
    assert (ours - np.log10(theirs)).abs().max() < 1.1


@pytest.mark.parametrize(
    ("peaks", "control", "factor", "place"),
    [
        ("CTCF_GM12878_top500_200bp", "human_random_3160_600bp", "CTCF", 1),
        ("Klf1_mouse_904_500bp", "mm9_tss_1000_500bp", "Klf1", 3),
    ],
)
def test_a_factors_motif_leads_in_its_own_peaks(data, rng, peaks, control, factor, place):
    sides = (read_sequences(data / f"motif/chip_known_answer/{name}.fa.gz") for name in (peaks, control))
    assert factor in list(enriched_in(*sides, rng)["motif_name"][:place])


@pytest.mark.parametrize("tilt", [1, 2])
@pytest.mark.parametrize("content", ["GC", "CpG"])
def test_real_windows_split_by_their_content_give_no_motif_unless_the_background_is_plain(data, rng, content, tilt):
    windows = read_sequences(data / "motif/chip_known_answer/human_random_3160_600bp.fa.gz")
    codes = np.array([windows.codes[start:end] for start, end in zip(windows.starts, windows.ends, strict=True)])
    values = np.isin(codes, [C, G]).sum(1) if content == "GC" else np.sqrt(is_cpg(codes).sum(1))
    is_chosen = rng.logistic(size=len(values)) < tilt * (values - values.mean()) / values.std()
    sides = windows.take(is_chosen), windows.take(~is_chosen)
    assert sum(enriched_in(*sides, rng)["qvalue"] <= 0.05) <= 1
    assert sum(enriched_in(*sides, rng, match_background=False)["evalue"] < 0.05) >= 20
