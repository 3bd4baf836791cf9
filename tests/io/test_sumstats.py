import pytest

from cisweave.core.errors import InputError
from cisweave.io.sumstats import read_sumstats


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("SNP Z\nrs1 1\n", "line 1: has no column of sample sizes"),
        ("SNP P N\nrs1 1 9\n", "is not of summary statistics"),
        ("SNP P PVAL BETA N\nrs1 1 1 1 9\n", "'P', 'PVAL' could each be the p column"),
        ("SNP\tZ\tN\nrs1\t1\t9\nrs2\t0,5\t9\n", "line 3: Z is '0,5', not a number"),
    ],
)
def test_names_what_is_missing_or_ambiguous(write, text, message):
    with pytest.raises(InputError, match=message):
        read_sumstats(write("gwas.txt", text))
