import pandas as pd
import pytest

from cisweave.core.errors import InputError
from cisweave.topics.dars import find_dars
from cisweave.topics.options import DarOptions
from tests.builders import planted_cells


def test_finds_each_kinds_own_regions(rng):
    counts = planted_cells(rng, cells=300)
    found = find_dars(counts, counts.obs["kind"], DarOptions())
    assert list(found["cluster"].astype(int)) == list(counts.var["kind"][found.index])
    assert len(found) > 0.95 * counts.n_vars


def test_real_cells_split_at_random_have_none(forebrain, rng):
    counts, _ = forebrain
    assert find_dars(counts, pd.Series(rng.choice([*"abc"], counts.n_obs), counts.obs_names), DarOptions()).empty
    assert find_dars(counts, counts.obs["label"], DarOptions())["cluster"].nunique() == 8


def test_cells_that_differ_only_in_depth_have_none(rng):
    counts = planted_cells(rng, kinds=1, cells=2000)
    is_deep = rng.random(2000) < 0.3
    counts.X = rng.poisson(rng.lognormal(-2, 1.5, 900) * (rng.uniform(1, 3, 2000) * (1 + 2 * is_deep))[:, None])
    assert find_dars(counts, pd.Series(is_deep.astype(str), counts.obs_names), DarOptions()).empty


def test_cells_that_match_nothing_are_shown_from_both_sides(rng):
    with pytest.raises(InputError, match=r"no labelled cell \('cell-0'\) is in the matrix \('cell0'"):
        find_dars(planted_cells(rng), pd.Series({"cell-0": "a"}), DarOptions())
