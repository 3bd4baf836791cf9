import numpy as np
import pytest
from scipy import stats

from cisweave.motifs.fisher import best_split


@pytest.mark.parametrize("shift", [0.3, 2])
def test_finds_the_cutoff_with_scipys_lowest_pvalue(rng, shift):
    foreground, background = rng.normal(shift, 1, 80).round(1), rng.normal(0, 1, 200).round(1)
    splits = [(np.sum(foreground >= cut), np.sum(background >= cut)) for cut in foreground[foreground >= 0]]
    best = min((stats.hypergeom.logsf(true - 1, 280, 80, true + false), true, false) for true, false in splits)
    found, swapped = best_split(foreground, background, 0), best_split(background, foreground, 0)
    assert (found.log_enrichment, found.foreground_hits, found.background_hits) == pytest.approx(best)
    assert (swapped.log_depletion, swapped.background_hits, swapped.foreground_hits) == pytest.approx(best)
    assert np.sum(foreground >= found.cutoff) == found.foreground_hits
