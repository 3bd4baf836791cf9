from math import comb

import numpy as np
import pandas as pd
import pytest

from cisweave.core.dna import encode
from cisweave.core.intervals import region_table
from cisweave.core.region_set import RegionSet
from cisweave.core.sequences import Genome
from cisweave.motifs.options import ScanOptions
from cisweave.motifs.scan import Scanner
from cisweave.selex.accessibility import measure_accessibility
from cisweave.selex.classes import bin_tests, dinucleotide_tests
from cisweave.selex.options import AccessibilityOptions, RankingOptions
from cisweave.selex.ranking import rank_motifs
from tests.builders import dna, motif, sites


def counts(name, hypo, hyper, *, cell_type="a", matches=50, can_match=True, has_ca=False):
    shared = {"cell_type": cell_type, "motif_id": name, "motif_name": name, "can_match": can_match, "window": 201}
    sides = {"direction": ["hypo", "hyper"], "gmcy_sites": [hypo, hyper], "matches": [50, matches]}
    spread = {"covered_sites": 100, "dmrs": 50, "covered_squares": 200, "residual_squares": 20}
    return pd.DataFrame(shared | sides | spread | {"has_ca": has_ca, "has_cg": True})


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
    assert ranking[["rank", "difference"]][2:].isna().all(axis=None)


def test_a_fifth_that_holds_every_call_has_the_chance_of_that_one_draw():
    every = pd.concat([counts(f"F{number}", number, 0) for number in range(20)], ignore_index=True)
    tests = bin_tests(rank_motifs(every, {f"F{number}": "MethylPlus" for number in range(4)}, RankingOptions()))
    assert list(tests["observed"]) == [0, 0, 0, 0, 4]
    assert tests["enrichment_pvalue"].iloc[4] == pytest.approx(1 / comb(20, 4))
    assert tests["depletion_pvalue"].iloc[0] == pytest.approx(comb(16, 4) / comb(20, 4))


def test_ca_motifs_at_the_bottom_are_found_and_a_factor_counts_once():
    every = pd.concat([counts(f"F{number}", number, 0, has_ca=number < 4) for number in range(20)], ignore_index=True)
    ranking = rank_motifs(every, {}, RankingOptions())
    assert bin_tests(ranking).query("`class` == 'CA'")["observed"].tolist() == [0, 0, 0, 0, 4]
    assert dinucleotide_tests(ranking).set_index("motifs")["pvalue"]["CA+CG+"] == pytest.approx(2 / comb(20, 4))
    assert bin_tests(ranking.replace({"factor": dict.fromkeys(["F1", "F2", "F3"], "F0")}))["observed"].sum() == 1


def ranked_in_planted_dmrs(rng, extra):
    """Rank motifs in two types' DMRs, each open to its own degree: 0.5 if hypomethylated, plus the motif's `extra`."""
    words = [dna(rng, 6) + "CG" + dna(rng, 6) for _ in extra]
    which = rng.choice(len(words), 6000, p=rng.dirichlet(np.full(len(words), 3)))
    genome = Genome([("chr1", encode("".join(f"{words[each]:T^2000}" for each in which).encode()))])
    scanner = Scanner([motif(word, f"F{at}") for at, word in enumerate(words)], ScanOptions(threshold=1e-8))
    starts, tables = np.arange(6000) * 2000 + 900, []
    for cell_type in "ab":
        is_hypo = rng.random(6000) < 0.5
        mean = np.where(is_hypo, 0.5 + extra[which], 0.15)
        made = np.repeat(sites((0, 0, 4, "GCTA")), 6000 * 100)
        made["position"] = np.arange(len(made)) * 20
        is_inside = np.abs(made["position"] % 2000 - 1000) <= 100
        made["methylated"] = 4 * (rng.random(len(made)) < is_inside * rng.beta(4 * mean, 4 - 4 * mean).repeat(100))
        sets = [
            RegionSet("", "", region_table("chr1", starts[own], starts[own] + 200), cell_type=cell_type, direction=side)
            for side, own in {"hypo": is_hypo, "hyper": ~is_hypo}.items()
        ]
        tables.append(measure_accessibility([("chr1", made)], sets, genome, scanner, AccessibilityOptions())[0])
    return rank_motifs(pd.concat(tables, ignore_index=True), {}, RankingOptions()).dropna(subset="rank")


def test_no_factor_is_sensitive_though_hypomethylated_dmrs_are_more_open_for_all(rng):
    ranking = ranked_in_planted_dmrs(rng, np.zeros(100))
    assert len(ranking) > 80
    assert (ranking["difference_low"] > 0).all()
    assert set(ranking["sensitive"]) == {""}
    assert 0.88 <= ((ranking["difference_low"] < 0.35) & (ranking["difference_high"] > 0.35)).mean() < 1


def test_planted_sensitivity_is_found_on_its_side(rng):
    extra = np.select([np.arange(60) < 6, np.arange(60) < 12], [0.3, -0.3])
    ranking = ranked_in_planted_dmrs(rng, extra)
    planted = np.sign(extra[ranking["motif_id"].str[1:].astype(int)])
    found = ranking["sensitive"].map({"more": 1, "less": -1, "": 0})
    assert (found == planted)[planted != 0].all()
    assert (found != planted).sum() <= 2
