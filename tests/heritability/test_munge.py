import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm

from cisweave.core.errors import InputError
from cisweave.heritability.munge import munge
from cisweave.heritability.options import MungeOptions
from cisweave.io.ld_scores import read_snp_list
from cisweave.io.sumstats import Gwas
from tests.builders import table

SNPS = pd.DataFrame(
    {"CHR": list("1112"), "SNP": ["rs1", "rs2", "rs3", "rs4"], "BP": [10, 20, 30, 10], "A1": "A", "A2": list("GGCG")}
)


@pytest.fixture
def munged(write):
    return lambda text, snps=None, **options: munge(Gwas(write("gwas.txt", text), 99), MungeOptions(**options), snps)


@pytest.mark.parametrize(
    ("name", "n", "columns"),
    [
        ("bolt_lmm.txt", 300_000, ""),
        ("metal_stderr.txt", 10_000, "frequency="),  # ldsc does not know METAL's Freq1
        ("pgc2_scz_2014.txt", 150_064, ""),
        ("pgc3_scz_tidygwas.tsv", None, ""),
        ("pgc_daner.txt", None, ""),
    ],
)
def test_keeps_ldscs_snps_with_its_z_scores(data, name, n, columns):
    folder = data / "ldsc/sumstats_formats"
    ours, _ = munge(Gwas(folder / f"{name}.gz", n, columns), MungeOptions())
    theirs = table(folder / f"expected/{name[:-4].removesuffix('_tidygwas')}.sumstats.gz")
    assert ours[["SNP", "A1", "A2"]].to_numpy().tolist() == theirs[["SNP", "A1", "A2"]].to_numpy().tolist()
    np.testing.assert_allclose(ours[["Z", "N"]], theirs[["Z", "N"]], rtol=0, atol=0.0011)


@pytest.mark.parametrize("is_merged", [False, True])
def test_gives_the_rows_that_ldscs_own_tests_expect(data, is_merged):
    folder = data / "ldsc/bulik_tests/munge_test"
    snps = read_snp_list(folder / "merge_alleles") if is_merged else None
    ours, _ = munge(Gwas(folder / "sumstats"), MungeOptions(min_match=0), snps)
    theirs = table(folder / f"correct{'_merge' * is_merged}.sumstats").dropna()
    assert sorted(ours["SNP"]) == sorted(theirs["SNP"])
    both = ours.astype({"SNP": str}).merge(theirs, on=["SNP", "A1", "A2", "N"])
    assert len(both) == len(theirs)
    np.testing.assert_allclose(both["Z_x"], both["Z_y"], atol=0.0005)


# Each row is worked out from the file's own text: Z is that of its p, or the effect over its error.
@pytest.mark.parametrize(
    ("name", "n", "row"),
    [
        ("gwas_ssf_example.tsv", 5000, ("1:869388", "A", "G", -1.645, 5000)),
        ("gwasvcf_als.vcf.gz", None, ("rs58108140", "A", "G", 0.0312 / 0.0393, 80_610)),
        ("igap_layout.txt.gz", 5000, ("rs11801805", "A", "G", -0.0341 / 0.0167, 5000)),
        ("plink1_assoc_logistic.txt.gz", None, ("rs12940622", "A", None, -1.22, 9789)),
        ("plink2_glm_linear_simpheno.txt.gz", None, ("rs78812816", "A", "G", 0.525, 503)),
        ("regenie_simulated.txt.gz", None, ("2", None, None, 0.131068 / 0.239808, 494)),
        ("saige_simulated.txt.gz", None, ("rs12", "C", "A", -0.0849283 / 0.658205, 1000)),
        ("saige_old_simulated.txt.gz", None, ("rs9", "C", "A", -1.38548 / 1.5542, 1000)),
        ("ssgac_ea_okbay.txt.gz", 5000, ("rs12987662", "A", "C", norm.isf(2.693e-24 / 2), 5000)),
        ("dgi_numeric_alleles.txt.gz", None, ("rs2954939", "C", "T", 0.08276 / 0.07699, 1467)),
    ],
)
def test_reads_each_layout_with_no_more_than_a_sample_size(data, name, n, row):
    ours, _ = munge(Gwas(data / "ldsc/sumstats_formats" / name, n), MungeOptions(min_info=0.8, min_maf=0))
    found = ours.set_index("SNP").loc[row[0]]
    assert (found.get("A1"), found.get("A2"), found["Z"], found["N"]) == (
        *row[1:3],
        pytest.approx(row[3], abs=0.01),
        row[4],
    )


def test_a_vcf_gives_each_snps_sample_size(data):
    gwas = Gwas(data / "ldsc/sumstats_formats/gwasvcf_ieu.vcf.gz")
    assert list(pd.concat(gwas)["n"][:2]) == [109_823, 84_828]
    assert munge(gwas, MungeOptions())[0]["N"].nunique() > 10


def test_tells_how_many_rows_each_filter_dropped(munged):
    rows = ["rs1 a g 0.05 0.9 1", "rs2 A T 0.5 1.1 1", "rs3 A G NA 1 1", "rs4 A G 0.5 1 0.5", "rs1 A G 0.5 1 1"]
    kept, counts = munged("\n".join(["SNP A1 A2 P OR INFO", *rows]))
    assert kept.to_numpy().tolist() == [["rs1", "A", "G", -1.96, 99]]
    reasons = ["a missing value", "low imputation quality", "an indel or strand-ambiguous", "a repeated id"]
    expected = {"read": 5, "kept": 1} | {f"dropped: {reason}": 1 for reason in reasons}
    assert {step: count for step, count in counts.items() if count} == expected


def test_plinks_other_allele_is_whichever_was_not_tested_and_its_covariates_are_no_snps(munged):
    rows = ["rs1 A G A AGE 9", "rs1 A G A ADD 1", "rs2 A G G ADD 2"]
    kept, _ = munged("\n".join(["ID REF ALT A1 TEST Z_STAT", *rows]))
    assert kept.to_numpy().tolist() == [["rs1", "A", "G", 1, 99], ["rs2", "G", "A", 2, 99]]


def test_p_values_that_underflow_are_kept(munged):
    kept, _ = munged("SNP P BETA SE\nrs1 2.5e-400 -1 1\nrs2 0 -5 0.1\nrs3 0.0 1 NA\nrs4 1e-320 1 1\n")
    assert (norm.logsf(kept["Z"].abs()[[0, 3]]) + np.log(2)) / np.log(10) == pytest.approx([-399.6, -320], abs=0.02)
    assert list(np.sign(kept["Z"])) == [-1, -1, 1, 1]
    assert list(kept["Z"][1:3]) == [-50, 38.5]


def test_without_a_direction_no_allele_is_written(munged):
    assert munged("SNP A1 A2 P\nrs1 A G 0.05\n")[0].to_dict("records") == [{"SNP": "rs1", "Z": 1.96, "N": 99}]


@pytest.mark.parametrize(
    "text",
    [
        "SNP A1 A2 Z\nrs1 G A 1\nrs2 T C 2\nrs3 A G 3\nrs4 A G 4\nrs5 A G 5\n",
        "CHR POS A1 A2 Z\nchr1 10 G A 1\nchr1 20 T C 2\nchr1 30 A G 3\nchr2 10 A G 4\nchr2 20 A G 5\n",
        "SNP A1 A2 Z\n1:10 G A 1\nchr1:20:T:C T C 2\n1:30 A G 3\n2_10_A_G A G 4\nrs5 A G 5\n",
        "SNP CHR POS A1 A2 Z\nrs1 1 10 G A 1\nrs99 1 20 T C 2\nrs3 1 30 A G 3\nNA 2 10 A G 4\nrs5 1 10 A G 5\n",
    ],
)
def test_matches_by_id_or_by_position_where_the_alleles_agree_on_either_strand(munged, text):
    assert munged(text, SNPS)[0][["SNP", "Z"]].to_numpy().tolist() == [["rs1", 1], ["rs2", 2], ["rs4", 4]]


def test_positions_of_another_build_do_not_count_beside_ids(munged):
    kept, _ = munged("SNP CHR POS Z\nrs1 1 15 1\nrs99 1 20 2\nrs4 2 15 4\n", SNPS)
    assert list(kept["SNP"]) == ["rs1", "rs4"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("CHR POS Z\n1 11 1\n2 10 1\n", r"only 1 of the regression's 4 SNPs \('1:11', .* against 'rs1'.*panel's build"),
        ("SNP Z\nrs1 1\nrs2 1\nrs3 1\n", "none of the regression's SNPs on chromosome '2'"),
        ("SNP Z INFO\nrs1 1 0.2\n", r"no SNP is left \(1 read; 1 dropped: low imputation quality"),
    ],
)
def test_a_poor_match_stops_with_its_cause(munged, text, message):
    with pytest.raises(InputError, match=message):
        munged(text, SNPS, min_match=0.5)
