import pandas as pd
import pytest
from anndata import AnnData

from cisweave.core.errors import InputError
from cisweave.matrix.join import join_cells


def part(cell, count, region="r"):
    return AnnData(pd.DataFrame({region: [count]}, [cell]))


def test_cells_are_sorted_and_keep_their_own_rows_of_the_sheet():
    joined = join_cells([part("b", 2), part("a", 1)], pd.DataFrame({"cell": ["b", "a"], "donor": ["y", "x"]}))
    assert joined.to_df().join(joined.obs).to_records().tolist() == [("a", 1, "x"), ("b", 2, "y")]


@pytest.mark.parametrize(("other", "message"), [(("a", 1), "stand twice"), (("b", 1, "s"), "different features")])
def test_refuses_parts_that_do_not_fit(other, message):
    with pytest.raises(InputError, match=message):
        join_cells([part("a", 1), part(*other)])
