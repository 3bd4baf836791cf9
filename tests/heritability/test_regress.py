import numpy as np
import pandas as pd
import pytest

from cisweave.core.errors import InputError
from cisweave.core.panel import LdScores
from cisweave.heritability.regress import partition

SNPS = pd.DataFrame({"CHR": 1, "SNP": [f"rs{number}" for number in range(40_000)], "BP": range(40_000)})


def scores(**columns):
    table = pd.DataFrame(columns, SNPS.index)
    return LdScores(SNPS, table, pd.Series(50_000 * table.any(), table.columns))


def test_recovers_a_planted_coefficient_and_explains_what_it_cannot_fit(rng):
    base, planted, other = rng.gamma(2, [[20], [2], [2]], (3, len(SNPS)))
    trait = SNPS[["SNP"]].assign(Z=rng.normal(0, np.sqrt(1 + 50_000 * (1e-7 * base + 2e-6 * planted))), N=50_000)
    tested = scores(base=base, planted=planted, other=other, empty=0.0, everything=base)
    found = partition(trait.sample(frac=1, random_state=1), scores(weight=1.0), [], [tested]).set_index("annotation")
    assert found.index[0] == "planted"
    assert found["coefficient"]["planted"] == pytest.approx(2e-6, abs=3 * found["coefficient_se"]["planted"])
    assert list(found.index[found["qvalue"] < 0.05]) == ["planted"]
    assert found["note"][["empty", "everything"]].tolist() == ["holds no common SNP", "collinear with the baseline"]


def test_ids_of_another_style_are_named_as_the_cause():
    trait = pd.DataFrame({"SNP": ["1:100"], "Z": 1.0, "N": 100})
    with pytest.raises(InputError, match=r"share only 0 SNPs \('1:100' against 'rs0'"):
        partition(trait, scores(weight=1.0), [], [scores(base=1.0)])
