import numpy as np
import pytest

from cisweave.core.cytosines import concatenate
from cisweave.core.errors import InputError
from cisweave.groups.pool import pool
from cisweave.lineage.dmr import compare
from cisweave.lineage.options import DmrOptions
from tests.builders import sites


def dmrs_of(*rows, **options):
    """Compare samples given as rows of position and each one's methylated calls, out of 200."""
    a, b = ([("chr1", sites(*((row[0], row[side], 200) for row in rows)))] for side in (1, 2))
    return compare(a, b, DmrOptions(**options)).dmrs[["start", "end", "hypo", "sites"]].to_numpy().tolist()


def test_sites_join_up_to_the_gap_and_while_their_direction_holds():
    rows = [(0, 0, 200), (250, 0, 200), (501, 0, 200), (510, 0, 200), (520, 200, 0), (530, 200, 0), (900, 200, 0)]
    assert dmrs_of(*rows) == [[0, 252, "a", 2], [501, 512, "a", 2], [520, 532, "b", 2]]


def test_a_dmr_needs_a_large_difference_over_all_its_sites():
    rows = [(0, 0, 120), *((position, 100, 100) for position in (10, 20, 30)), (40, 0, 120)]
    assert dmrs_of(*rows) == []
    assert dmrs_of(*rows, min_difference=0.2) == [[0, 42, "a", 2]]


def test_strands_merge_at_the_plus_position_even_when_it_is_not_covered():
    a = sites((10, 5, 10), (11, 15, 15, "CGA", True), (15, 9, 9, "CAT"), (21, 30, 30, "CGA", True))
    found = compare([("chr1", a)], [("1", sites((10, 0, 30), (15, 0, 9, "CAT"), (20, 0, 30)))], DmrOptions())
    assert found.sites[["start", "end", "mc_a", "cov_a"]].to_numpy().tolist() == [[10, 12, 20, 25], [20, 22, 30, 30]]


def test_planted_dmrs_are_found_and_replicates_give_none(rng):
    def sample(levels):
        coverage = rng.poisson(25, len(levels))
        return [("chr1", sites(*zip(range(0, 10**6, 50), rng.binomial(coverage, levels), coverage, strict=True)))]

    usual = np.full(20_000, 0.85)
    a, b = sample(np.where(np.arange(20_000) % 1000 < 10, 0.2, usual)), sample(usual)
    found = compare(a, b, DmrOptions())
    assert list(found.dmrs["start"] // 50_000) == list(range(20))
    assert compare(sample(usual), b, DmrOptions()).dmrs.empty
    both = [("chr1", concatenate(piece for _, run in pool([a, b]) for _, piece in run))]
    assert compare(a, both, DmrOptions(), b_includes_a=True).dmrs.equals(found.dmrs)


def test_a_pool_must_include_the_cell_type():
    with pytest.raises(InputError, match="does not include the first"):
        compare([("chr1", sites((0, 9, 9)))], [("chr1", sites((0, 1, 20)))], DmrOptions(), b_includes_a=True)
