import numpy as np
import pandas as pd
import pytest

from cisweave.core.errors import InputError
from cisweave.core.intervals import overlaps, range_sums, rows_by_chromosome, tile, with_coordinates
from tests.builders import regions


def test_overlap_is_half_open_and_allows_nested_spans(rng):
    spans = np.cumsum(rng.integers(1, [[300], [20]], (2, 15)), axis=0)
    starts, ends = np.cumsum(rng.integers(1, [[300], [5]], (2, 500)), axis=0)
    plain = [
        any(start < stop and first < end for first, stop in spans.T) for start, end in zip(starts, ends, strict=True)
    ]
    assert overlaps(starts, ends, spans).tolist() == plain


def test_a_chromosomes_last_bin_is_short():
    assert tile({"a": 25, "b": 10}, 10).equals(regions(("a", 0, 10), ("a", 10, 20), ("a", 20, 25), ("b", 0, 10)))


def test_both_styles_of_name_are_one_chromosome():
    rows = rows_by_chromosome(regions(("chr1", 0, 1), ("MT", 0, 1), ("1", 0, 1), ("chrM", 0, 1)))
    assert {key: list(each) for key, each in rows.items()} == {"1": [0, 2], "M": [1, 3]}


def test_range_sums_do_not_overflow():
    assert range_sums(np.full(3, 2**32 - 1, np.uint32), np.array([0, 1]), np.array([3, 1])).tolist() == [
        3 * 2**32 - 3,
        0,
    ]


def test_coordinates_come_from_names():
    found = with_coordinates(pd.DataFrame(index=["chr1:5-10", "chrUn_gl1_7_9"]))
    assert found.to_numpy().tolist() == [["chr1", 5, 10], ["chrUn_gl1", 7, 9]]
    with pytest.raises(InputError, match="'peak7' has no coordinates"):
        with_coordinates(pd.DataFrame(index=["peak7"]))
