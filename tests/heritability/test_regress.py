import numpy as np
import pandas as pd
import pytest

from cisweave.core.errors import InputError
from cisweave.core.panel import LdScores
from cisweave.heritability.annotate import shared_snps
from cisweave.heritability.options import ModelOptions
from cisweave.heritability.regress import partition

SNPS = pd.DataFrame({"CHR": "1", "SNP": [f"rs{number}" for number in range(40_000)], "BP": range(40_000)})


def scores(snps=SNPS, counts=50_000, **columns):
    table = pd.DataFrame(columns, snps.index).round(3)
    return LdScores(snps, table, pd.Series(counts * table.any(), table.columns))


@pytest.fixture
def planted(rng):
    """Give a trait, and the scores of all SNPs, of those with its extra heritability, and of some others."""
    base, own, other = rng.gamma(2, [[20], [2], [2]], (3, len(SNPS)))
    return (
        SNPS[["SNP"]].assign(Z=rng.normal(0, np.sqrt(1 + 50_000 * (1e-7 * base + 2e-6 * own))), N=50_000),
        base,
        own,
        other,
    )


def test_recovers_a_planted_coefficient_and_explains_what_it_cannot_fit(planted):
    trait, base, own, other = planted
    tested = scores(base=base, own=own, other=other, empty=0.0, all=base, both=own + other, one=SNPS["BP"] * 1.0 < 9)
    tests = partition(trait.sample(frac=1, random_state=1), scores(weight=1.0), [], [tested], ModelOptions()).tests
    alone, joint = (tests[tests["model"] == model] for model in ("alone", "joint"))
    for found in (alone, joint):
        assert found.index[0] == "own"
        assert found["coefficient"]["own"] == pytest.approx(2e-6, abs=3 * found["coefficient_se"]["own"])
    assert set(alone.index[alone["qvalue"] < 0.05]) == {"own", "both"}
    assert list(joint.index[joint["qvalue"] < 0.05]) == ["own"]
    assert alone["note"][alone["z"].isna()].to_dict() == {
        "empty": "holds no common SNP",
        "all": "collinear with the baseline",
        "one": "lies within one jackknife block",
    }
    assert joint["note"]["both"] == "collinear with the annotations before it"
    assert alone["note"]["own"].startswith("no enrichment: it needs allele frequencies")


def test_a_repeat_within_the_baseline_is_named_and_changes_nothing(planted):
    trait, base, own, other = planted
    clean, repeated = (
        partition(trait, scores(weight=1.0), [scores(base=base, a=other, **more)], [scores(own=own)], ModelOptions())
        for more in ({}, {"rest": base - other})
    )
    pd.testing.assert_frame_equal(clean.tests, repeated.tests)
    assert repeated.totals["left_out_of_baseline"].startswith("rest: collinear")


def test_marks_a_small_annotation_and_a_weak_trait(planted, rng):
    trait, base, own, other = planted
    tested = [scores(base=base, own=own), scores(counts=100, tiny=other)]
    strong, weak = (
        partition(each, scores(weight=1.0), [], tested, ModelOptions(joint=False))
        for each in (trait, trait.assign(Z=rng.normal(size=len(trait))))
    )
    assert strong.tests["caution"].to_dict() == {"own": "", "tiny": "small annotation"}
    assert weak.tests["caution"].to_dict() == {"own": "weak trait", "tiny": "small annotation; weak trait"}


def test_a_continuous_annotation_gets_no_enrichment(planted, rng):
    trait, base, own, other = planted
    marks = pd.DataFrame({"own": rng.random(9000) < 0.2, "level": rng.random(9000)})
    shared = shared_snps([marks], np.full(9000, 0.3))
    tested = scores(base=base, own=own, level=other)._replace(common=shared["base"])
    tests = partition(trait, scores(weight=1.0), [], [tested], ModelOptions(joint=False), shared=shared).tests
    assert tests["enrichment"].notna().to_dict() == {"own": True, "level": False}
    assert tests["note"].to_dict() == {"own": "", "level": "no enrichment: it is continuous"}


def test_the_mhc_is_left_out(planted):
    trait, base, own, _ = planted
    snps = SNPS.assign(CHR="6", BP=SNPS["BP"] * 1000 + 1)
    found = partition(trait, scores(snps, weight=1.0), [], [scores(snps, base=base, own=own)], ModelOptions())
    assert found.totals["regression_snps"] == len(snps) - 9000


@pytest.mark.parametrize(
    ("ids", "tested", "message"),
    [
        (["1:100"], scores(base=1.0, a=2.0), r"only 0 of the regression's 40000 SNPs \('1:100' against 'rs0'"),
        (SNPS["SNP"], scores(a=1.0), "has no base annotation"),
    ],
)
def test_stops_with_the_cause(ids, tested, message):
    with pytest.raises(InputError, match=message):
        partition(pd.DataFrame({"SNP": ids, "Z": 1.0, "N": 100}), scores(weight=1.0), [], [tested], ModelOptions())
