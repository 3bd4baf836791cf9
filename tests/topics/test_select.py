import pytest
from anndata import AnnData

from cisweave.core.errors import InputError
from cisweave.topics.select import compare_models


def model(topics, log_likelihood, tokens=1000):
    return AnnData(uns={"topics": {"topics": topics, "log_likelihood": log_likelihood, "tokens": tokens}})


@pytest.mark.parametrize(("plateau", "chosen"), [(0, 30), (0.01, 20), (1, 10)])
def test_chooses_the_fewest_topics_on_the_plateau(plateau, chosen):
    table = compare_models([model(30, -9000), model(10, -9500), model(20, -9005), model(40, -9100)], plateau)
    assert list(table["topics"][table["selected"]]) == [chosen]


def test_models_of_different_matrices_cannot_be_compared():
    with pytest.raises(InputError, match="not all models of one matrix"):
        compare_models([model(5, -1), model(10, -1, tokens=7)], 0)
