from itertools import product

import numpy as np
import pandas as pd
import pytest

from cisweave.core.dna import N, encode
from cisweave.core.sequences import Sequences
from cisweave.io.fasta import read_fasta
from cisweave.io.jaspar import read_jaspar
from cisweave.io.motifs import read_motifs
from cisweave.motifs import scan
from cisweave.motifs.options import ScanOptions
from cisweave.motifs.pvalues import scale_motif
from cisweave.motifs.scan import Scanner, scan_records
from tests.builders import dna, motif, random_motif, sequences, table


def test_gives_exactly_fimos_hits(data):
    folder = data / "motif/golden_ame_fimo"
    scanner = Scanner(read_motifs([folder / "JASPAR2018_CORE_vertebrates.meme.gz"]), ScanOptions())
    ours = pd.concat(scan_records(read_fasta(folder / "klf1_100.fa.gz"), scanner))
    theirs = table(folder / "fimo_klf1.tsv").rename(columns={"sequence_name": "chrom", "stop": "end"})
    both = ours.merge(theirs.assign(start=theirs["start"] - 1), on=["chrom", "start", "end", "strand", "motif_id"])
    assert len(ours) == len(both) == len(theirs)
    np.testing.assert_allclose(both["score_x"], both["score_y"], rtol=1e-5)  # FIMO prints six digits
    np.testing.assert_allclose(both["pvalue"], both["p-value"], rtol=5e-3)  # and here three


@pytest.mark.parametrize("threshold", [1e-2, 1e-4])
def test_the_filter_loses_no_match(rng, monkeypatch, threshold):
    monkeypatch.setattr(scan, "_BLOCK", 257)
    motifs = [random_motif(rng, width) for width in [*range(1, 41), 100]]
    texts = [dna(rng, 2000), "", "AC", f"{dna(rng, 300)}N{dna(rng, 300)}"]
    plain = set()
    for number, each in enumerate(motifs):
        scaled, width = scale_motif(each, np.full(4, 0.25), threshold), len(each.probabilities)
        for (row, text), minus in product(enumerate(texts), (False, True)):
            windows = encode(text.encode())[np.arange(len(text) - width + 1)[:, None] + np.arange(width)]
            totals = (scaled.scores[::-1, ::-1] if minus else scaled.scores)[np.arange(width), windows % N].sum(1)
            starts = np.flatnonzero((totals >= scaled.cutoff) & (windows != N).all(1))
            plain |= {(row, number, start, minus) for start in starts}
    hits = Scanner(motifs, ScanOptions(threshold=threshold)).scan(sequences(*texts))
    assert sorted(hits[["sequence", "motif", "start", "minus"]].itertuples(index=False)) == sorted(plain) != []


def test_poly_a_matches_at_every_position():
    hits = Scanner([motif("A" * 10)] * 40, ScanOptions()).scan(sequences("A" * 30_000))
    assert len(hits) == 40 * (30_000 - 9)


def test_a_short_motif_is_listed_as_unreachable():
    scanner = Scanner([motif("ACGT")], ScanOptions())
    assert scanner.unreachable == [0]
    assert scanner.scan(sequences("ACGTACGT")).empty


def test_pvalues_are_the_share_of_all_words_that_score_as_well(rng):
    background, words = np.array([0.3, 0.2, 0.2, 0.3]), np.array(list(product(range(4), repeat=6)))
    scaled = scale_motif(random_motif(rng, 6), background, 0.01)
    totals, chances = scaled.scores[np.arange(6), words].sum(1), background[words].prod(1)
    tail = np.array([chances[totals >= total].sum() for total in range(scaled.cutoff - 1, totals.max() + 1)])
    np.testing.assert_allclose(scaled.pvalues, tail[1:])
    assert tail[0] > 0.01 >= tail[1]


@pytest.mark.parametrize(
    ("release", "count"), [(2014, 205), (2016, 519), (2018, 579), (2020, 746), (2022, 841), (2024, 879), (2026, 1019)]
)
def test_every_jaspar_release_loads_and_finds_each_motifs_own_consensus(release, count):
    motifs = read_jaspar(release)
    scanner = Scanner(motifs, ScanOptions())
    hits = scanner.scan(Sequences.pack(each.probabilities.argmax(1).astype(np.uint8) for each in motifs))
    assert len({each.id for each in motifs}) == count
    assert set(hits.query("sequence == motif")["motif"]) == set(range(count)) - set(scanner.unreachable)
