import numpy as np
import pandas as pd
import pytest

from cisweave.core.errors import InputError
from cisweave.matrix.atac import count_fragments
from cisweave.matrix.options import FragmentOptions
from tests.builders import regions


def fragments(*rows):
    table = pd.DataFrame(rows, columns=["chrom", "start", "end", "barcode"])
    return table.astype({"chrom": "category", "barcode": "category"})


def test_a_fragment_counts_once_in_each_region_that_holds_an_end(rng):
    def spans(count):
        return np.cumsum(rng.integers(1, [400, 60], (count, 2)), axis=1)

    peaks = list(dict.fromkeys((f"chr{rng.integers(2)}", start, end) for start, end in spans(40)))
    rows = [(str(rng.integers(3)), start, end, rng.choice([*"ABC"])) for start, end in spans(1000)]
    batches = [fragments(*rows[:400]), fragments(*rows[400:])]
    counts = count_fragments(batches, regions(*peaks), FragmentOptions(min_fragments=1))

    plain = np.zeros((3, len(peaks)))
    for chrom, start, end, barcode in rows:
        holds = [
            name == f"chr{chrom}" and (first <= start < stop or first < end <= stop) for name, first, stop in peaks
        ]
        plain["ABC".index(barcode)] += holds
    np.testing.assert_array_equal(counts.X.toarray(), plain)
    assert counts.obs["fragments"].sum() == len(rows)


def test_empty_droplets_are_left_out_however_many():
    rows = [("chr1", 1, 5, f"cell{number % 5}") for number in range(2000)]
    rows += [("chr1", 1, 5, f"droplet{number}") for number in range(900)]
    counts = count_fragments([fragments(*rows)], regions(("chr1", 0, 9)), FragmentOptions())
    assert list(counts.obs_names) == [f"cell{number}" for number in range(5)]


@pytest.mark.parametrize(("region", "message"), [(("2L", 0, 9), "no chromosome"), (("chr1", 50, 59), "no barcode")])
def test_regions_that_meet_no_fragment_are_refused(region, message):
    with pytest.raises(InputError, match=message):
        count_fragments([fragments(("chr1", 1, 5, "A"))], regions(region), FragmentOptions())
