import numpy as np
import pytest

from cisweave.heritability.munge import munge
from cisweave.heritability.options import MungeOptions
from cisweave.io.sumstats import read_sumstats
from tests.builders import table


@pytest.mark.parametrize(
    ("name", "n"),
    [
        ("bolt_lmm.txt", 300_000),
        ("metal_stderr.txt", 10_000),
        ("pgc2_scz_2014.txt", 150_064),
        ("pgc3_scz_tidygwas.tsv", None),
        ("pgc_daner.txt", None),
    ],
)
def test_keeps_ldscs_snps_with_its_z_scores(data, name, n):
    folder = data / "ldsc/sumstats_formats"
    ours, _ = munge(read_sumstats(folder / f"{name}.gz", n), MungeOptions())
    theirs = table(folder / f"expected/{name[:-4].removesuffix('_tidygwas')}.sumstats.gz")
    assert ours[["SNP", "A1", "A2"]].to_numpy().tolist() == theirs[["SNP", "A1", "A2"]].to_numpy().tolist()
    np.testing.assert_allclose(ours[["Z", "N"]], theirs[["Z", "N"]], rtol=0, atol=0.0011)


def test_tells_how_many_rows_each_filter_dropped(write):
    rows = ["rs1 a g 0.05 0.9 1", "rs2 A T 0.5 1.1 1", "rs3 A G NA 1 1", "rs4 A G 0.5 1 0.5", "rs1 A G 0.5 1 1"]
    munged, dropped = munge(
        read_sumstats(write("gwas.txt", "\n".join(["SNP A1 A2 P OR INFO", *rows])), 99), MungeOptions()
    )
    assert munged.to_numpy().tolist() == [["rs1", "A", "G", -1.96, 99]]
    assert {reason: count for reason, count in dropped.items() if count} == {
        "with a missing value": 1,
        "of low imputation quality": 1,
        "that are indels or strand-ambiguous": 1,
        "with a repeated id": 1,
    }
