import numpy as np
import pytest

from cisweave.core.errors import InputError
from cisweave.core.overlap import RegionIndex, members_of
from cisweave.core.region_set import RegionSet
from tests.builders import regions


def test_finds_every_overlap_in_any_order(rng):
    ours, others = (
        [(rng.choice(["chr1", "2"]), start, end) for start, end in np.cumsum(rng.integers(1, [900, 90], (80, 2)), 1)]
        for _ in range(2)
    )
    index = RegionIndex(regions(*ours))
    found = zip(*index.pairs(*index.line.place(regions(*others))), strict=True)
    plain = [
        (row, own)
        for row, (chrom, start, end) in enumerate(others)
        for own, (name, first, stop) in enumerate(ours)
        if chrom == name and start < stop and first < end
    ]
    assert sorted(found) == plain


def test_regions_stand_for_each_other_above_two_fifths_of_either():
    ours = regions(("1", 0, 100), ("1", 200, 300), ("1", 400, 500), ("1", 600, 700))
    near = RegionSet("near", "user", regions(("1", 60, 160), ("1", 259, 359), ("1", 490, 510), ("1", 600, 9000)))
    far = RegionSet("far", "user", regions(("2L", 0, 100)))
    assert [list(rows) for rows in members_of(ours, [near, far]).values()] == [[1, 2, 3], []]
    with pytest.raises(InputError, match=r"no region of the sets \('2L:0-100'\) overlaps .* \('1:0-100'"):
        members_of(ours, [far])
