import numpy as np
import pytest

from cisweave.core.errors import InputError
from cisweave.io.fragments import read_fragments
from cisweave.matrix.atac import count_fragments
from tests.builders import fragments, genes, regions


def test_a_fragment_counts_once_in_each_region_that_holds_an_end(rng, write):
    def spans(count):
        return np.cumsum(rng.integers(1, [400, 60], (count, 2)), axis=1)

    peaks = list(dict.fromkeys((f"chr{rng.integers(2)}", start, end) for start, end in spans(40)))
    rows = [(str(rng.integers(3)), start, end, rng.choice([*"ABC"])) for start, end in spans(1000)]
    path = write("a.tsv", "".join("\t".join(map(str, row)) + "\n" for row in rows))
    counted = count_fragments(read_fragments(path, chunk_size=3000), regions(*peaks))
    counts = counted.matrix(counted.quality.table().sort_values("barcode"))

    plain, in_peaks = np.zeros((3, len(peaks))), 0
    for chrom, start, end, barcode in rows:
        holds = [
            name == f"chr{chrom}" and (first <= start < stop or first < end <= stop) for name, first, stop in peaks
        ]
        plain["ABC".index(barcode)] += holds
        in_peaks += any(holds)
    np.testing.assert_array_equal(counts.X.toarray(), plain)
    assert counts.obs["fragments"].sum() == len(rows)
    assert counts.obs["in_peaks"] @ counts.obs["fragments"] == pytest.approx(in_peaks)


def test_measures_a_cell_by_hand():
    rows = [("chr1", 9950, 10_051, "A", 3)] * 101  # both ends in the centre
    rows += [("chr1", 11_901, 12_101, "A", 1)] * 50  # one in a flank
    rows += [("chr1", 11_900, 12_400, "A", 1)] * 9 + [("chrM", 0, 50, "A", 9)] * 40
    site = genes(("chr1", 10_000, 10_001, "-", "a"))
    quality = count_fragments([fragments(*rows)], regions(("1", 10_000, 10_100)), site).quality
    assert quality.table().iloc[0].to_dict() == pytest.approx(
        {
            "barcode": "A",
            "fragments": 160,
            "in_peaks": 101 / 160,
            "tss_cuts": 202,
            "tss_enrichment": 2 / 0.25,
            "duplicates": 202 / 362,
            "mitochondrial": 0.2,
            "nucleosome_signal": 50 / 101,
        }
    )
    assert quality.sizes().query("fragments > 0").to_numpy().tolist() == [[101, 101], [200, 50], [500, 9]]
    assert quality.profile().query("cuts > 0")["distance"].tolist() == [-1901, -1900, -50, 50]


@pytest.mark.parametrize(("peak", "site", "other"), [("2L", "chr1", "regions"), ("chr1", "2L", "start sites")])
def test_chromosomes_that_match_nothing_are_shown_from_both_sides(peak, site, other):
    with pytest.raises(InputError, match=rf"fragments \('chr1'\) is in the {other} \('2L'\)"):
        count_fragments([fragments(("chr1", 1, 5, "A"))], regions((peak, 0, 9)), genes((site, 0, 1, "+", "a")))
