import numpy as np
import pytest

from cisweave.cells.components import principal_components


@pytest.mark.parametrize("planted", [0, 1, 7])
def test_counts_the_components_that_stand_above_the_noise(rng, planted):
    values = 0.3 * rng.normal(size=(500, planted)) @ rng.normal(size=(planted, 800)) + rng.normal(size=(500, 800))
    assert principal_components(values - values.mean(0), np.ones(500), None, 1)[1] == planted


def test_finds_a_signal_among_as_few_features_as_topics_give(rng):
    values = rng.normal(size=(200, 4)) + np.outer(np.arange(200) % 2, [4, 0, 0, 0])
    assert principal_components(values - values.mean(0), np.ones(200), None, 1)[1] == 1
