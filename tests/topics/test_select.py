import pytest
from anndata import AnnData

from cisweave.core.errors import InputError
from cisweave.topics.select import compare_models


def model(topics, log_likelihood, tokens=1000, drift=0):
    summary = {"topics": topics, "log_likelihood": log_likelihood, "tokens": tokens, "drift": drift}
    return AnnData(uns={"topics": summary | dict.fromkeys(["arun", "cao", "mimno"], 0)})


@pytest.mark.parametrize(("plateau", "chosen"), [(0, 30), (0.01, 20), (1, 10)])
def test_chooses_the_fewest_topics_on_the_plateau(plateau, chosen):
    table = compare_models([model(30, -9000), model(10, -9500), model(20, -9005), model(40, -9100)], plateau)
    assert list(table["topics"][table["selected"]]) == [chosen]


@pytest.mark.parametrize(
    ("last", "drift", "note"),
    [(-9500, 0, "^$"), (-8000, 0, "^The best count, 20, is the largest that was tried"), (-9500, 0.02, "not settled")],
)
def test_says_what_is_in_doubt(last, drift, note):
    table = compare_models([model(10, -9000, drift=drift), model(20, last)], 0.01)
    assert table["note"][table["selected"]].str.contains(note).item()


def test_models_of_different_matrices_cannot_be_compared():
    with pytest.raises(InputError, match="not all models of one matrix"):
        compare_models([model(5, -1), model(10, -1, tokens=7)], 0)
