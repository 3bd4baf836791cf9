import pandas as pd
import pytest

from cisweave.cells.options import QualityOptions
from cisweave.cells.quality import judge_cells
from cisweave.core.errors import InputError

TYPICAL = {"cg_calls": 2000, "mcg": 0.3, "mch": 0.004, "mccc": 0.004, "reads": "9000", "mapping_rate": "24%"}
FAULTS = {"cg_calls": 50, "mcg": 0.02, "mch": 0.5, "mccc": 0.1, "reads": "100", "mapping_rate": "0.01"}
CELLS = pd.DataFrame([TYPICAL] * 9 + [TYPICAL | {"reads": ""}] + [TYPICAL | {k: v} for k, v in FAULTS.items()])


def test_the_defaults_keep_shallow_cells_without_mch_and_give_each_others_reason():
    reasons, cutoffs = judge_cells(CELLS, QualityOptions())
    assert [reason.partition(" ")[0] for reason in reasons] == [""] * 10 + list(FAULTS)
    assert reasons.iloc[-1] == "mapping_rate 0.01 is under 0.08"
    assert list(cutoffs["failed"]) == [1] * 6


def test_a_cutoff_that_no_cell_passes_is_an_error():
    with pytest.raises(InputError, match=r"no cell passes .* mcg 0\.3 is under 0\.5"):
        judge_cells(CELLS, QualityOptions(min_mcg=0.5))
