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


def test_sample_and_barcode_stay_apart_and_find_their_rows():
    parts = [part(f"{sample}:{barcode}", 1) for sample, barcode in ["sA", "sB", "tA"]]
    for each in parts:
        each.obs["sample"], each.obs["barcode"] = each.obs_names[0].split(":")
    sheet = pd.DataFrame({"sample": [*"sst"], "barcode": ["A", "B", ""], "plate": [*"123"]})
    labels = pd.DataFrame({"sample": [*"ts"], "barcode": [*"AA"], "type": [*"yx"]})
    assert join_cells(parts, sheet, labels).obs[["sample", "barcode", "plate", "type"]].sum(axis=1).tolist() == [
        "sA1x",
        "sB2",
        "tA3y",
    ]


@pytest.mark.parametrize(("other", "message"), [(("a", 1), "stand twice"), (("b", 1, "s"), "different features")])
def test_refuses_parts_that_do_not_fit(other, message):
    with pytest.raises(InputError, match=message):
        join_cells([part("a", 1), part(*other)])
