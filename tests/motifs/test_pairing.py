import numpy as np

from cisweave.core.dna import encode
from cisweave.core.sequences import Genome
from cisweave.io.jaspar import read_jaspar
from cisweave.motifs.enrich import enrich
from cisweave.motifs.options import EnrichmentOptions
from cisweave.motifs.pairing import Backgrounds, windows
from tests.builders import dna, regions


def test_gc_rich_regions_are_enriched_for_nothing_once_the_background_is_matched(rng):
    text = "".join(dna(rng, 500, gc=0.6 if block % 4 == 0 else 0.4) for block in range(4000))
    genome, motifs = Genome([("chr1", encode(text.encode()))]), read_jaspar(2018)
    peaks = regions(*(("chr1", start, start + 500) for start in range(0, 400_000, 2000)))
    enriched = {}
    for is_matched in (True, False):
        tested, against = Backgrounds(genome, None, EnrichmentOptions(match_background=is_matched)).pair(peaks, rng)
        assert len(tested) >= 180
        assert not np.isin(against.starts, tested.starts).any()
        enriched[is_matched] = sum(enrich(tested, against, motifs)["qvalue"] < 0.05)
    assert enriched[True] == 0 < enriched[False]


def test_windows_stay_within_their_chromosome_and_share_no_base():
    genome = Genome([("chr1", encode(b"A" * 1000)), ("short", encode(b"A" * 50))])
    peaks = regions(("1", 0, 10), ("1", 400, 410), ("1", 450, 460), ("1", 990, 1000), ("short", 0, 9), ("other", 0, 9))
    assert windows(genome, peaks, 100).starts.tolist() == [0, 355, 900]
