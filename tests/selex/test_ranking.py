from math import comb

import pandas as pd
import pytest

from cisweave.selex.options import RankingOptions
from cisweave.selex.ranking import bin_tests, rank_motifs


def counts(name, hypo, hyper, *, cell_type="a", matches=50, can_match=True):
    shared = {"cell_type": cell_type, "motif_id": name, "motif_name": name, "can_match": can_match, "window": 201}
    sides = {"direction": ["hypo", "hyper"], "gmcy_sites": [hypo, hyper], "matches": [50, matches]}
    return pd.DataFrame(shared | sides | {"covered_sites": 100})


def test_ranks_by_the_mean_over_types_with_enough_matches_and_explains_the_rest():
    tables = [
        counts("Low", 10, 30),
        counts("Low", 100, 0, cell_type="b", matches=9),
        counts("High", 60, 10),
        counts("High", 40, 10, cell_type="b"),
        counts("Rare", 90, 0, matches=2),
        counts("Short", 0, 0, matches=0, can_match=False),
    ]
    ranking = rank_motifs(pd.concat(tables, ignore_index=True), {"HIGH": "MethylMinus"}, RankingOptions())
    assert list(ranking["motif_name"]) == ["High", "Low", "Rare", "Short"]
    assert list(ranking["difference"][:2]) == pytest.approx([0.4, -0.2])
    assert list(ranking["call"]) == ["MethylMinus", "", "", ""]
    assert list(ranking["note"]) == ["", "", "too few matches", "too short to reach the threshold"]


def test_a_fifth_that_holds_every_call_has_the_chance_of_that_one_draw():
    every = pd.concat([counts(f"F{number}", number, 0) for number in range(20)], ignore_index=True)
    tests = bin_tests(rank_motifs(every, {f"F{number}": "MethylPlus" for number in range(4)}, RankingOptions()))
    assert list(tests["observed"]) == [0, 0, 0, 0, 4]
    assert tests["enrichment_pvalue"].iloc[4] == pytest.approx(1 / comb(20, 4))
    assert tests["depletion_pvalue"].iloc[0] == pytest.approx(comb(16, 4) / comb(20, 4))
