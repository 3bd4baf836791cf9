from dataclasses import replace

import numpy as np

from cisweave.core.dna import N
from cisweave.core.sequences import Sequences
from cisweave.io.fasta import read_fasta
from cisweave.io.motifs import read_meme
from cisweave.motifs.enrich import enrich
from cisweave.motifs.odds import average_odds
from tests.builders import dna, motif, sequences, table


def test_gives_ames_pvalues_but_for_the_last_window_that_ame_skips(data, monkeypatch):
    def without_last_windows(matrices, scored):
        codes = scored.codes.copy()
        codes[scored.ends - 1] = N
        return average_odds(matrices, replace(scored, codes=codes))

    monkeypatch.setattr("cisweave.motifs.enrich.average_odds", without_last_windows)
    folder = data / "motif/golden_ame_fimo"
    peaks, control = (
        Sequences.pack(codes for _, codes in read_fasta(folder / f"{name}.fa.gz"))
        for name in ("ctcf", "human_random_1000_200bp")
    )
    ours = enrich(peaks, control, read_meme(folder / "JASPAR2018_CORE_vertebrates.meme.gz"))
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
