import numpy as np
import pandas as pd
import pytest

from cisweave.core.errors import InputError
from cisweave.io.sumstats import Gwas

CLEAN = "SNP\tA1\tA2\tZ\tN\nrs1\tA\tG\t1.5\t90\nrs2\tC\tT\t-2\t80\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("SNP Z\nrs1 1\n", "line 1: has no column of sample sizes"),
        ("SNP BETA N\nrs1 1 9\n", "gives no p-value, Z, nor effect with its error"),
        ("CHR P N\n1 1 9\n", "gives no SNP id"),
        ("SNP P PVAL BETA N\nrs1 1 1 1 9\n", "ambiguous: 'P', 'PVAL' could each be the p column"),
        ("SNP P P N\nrs1 1 1 9\n", "ambiguous: 'P', 'P'"),
        ("## made by hand\nSNP\tZ\tN\nrs1\t1\t9\n\nrs2\t0,5\t9\n", "line 5: Z is '0,5', not a number"),
        ("SNP P N\nrs1 1 9\nrs2 <0.01 9\n", "line 3: P is '<0.01', not a number"),
        ("SNP Z N\nrs1 1 9\nrs2 1\n", "line 3: Expected 3 columns, got 2"),
        ("SNP P N\nrs1 0.1 9\nrs2 7.3 9\nrs3 2 9\n", "line 3: P is 7.3, which is no p-value.*log10_p=P"),
        ("SNP P OR N\nrs1 0.1 -0.02 9\n", "line 2: OR is -0.02, which is no odds ratio.*beta=OR"),
        ("SNP Z N\n", "has no row"),
    ],
)
def test_names_what_is_missing_or_ambiguous(write, text, message):
    with pytest.raises(InputError, match=message):
        list(Gwas(write("gwas.txt", text)))


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "  " + CLEAN.replace("\t", "   ").replace("\n", " \r\n  "),
        CLEAN.replace("\t", " ", 4),
        CLEAN.replace("\t", ",").replace("SNP", '"SNP"').replace("rs1", '"rs1"') + "\n\n",
        "##source=a study\n# of ours\n#" + CLEAN.lower().replace("\t", ";").rstrip(),
    ],
)
def test_a_file_as_programs_really_write_it_gives_the_clean_ones_rows(write, text):
    ours, clean = (pd.concat(Gwas(write(name, each))) for name, each in {"a.gz": text, "b": CLEAN}.items())
    assert (
        ours.to_numpy().tolist() == clean.to_numpy().tolist() == [["rs1", "A", "G", 1.5, 90], ["rs2", "C", "T", -2, 80]]
    )


def test_lines_are_counted_across_pieces(write, monkeypatch):
    monkeypatch.setattr("cisweave.io.columns._PIECE", 1000)
    with pytest.raises(InputError, match="line 502: Z is 'x'"):
        list(Gwas(write("gwas.txt", "SNP Z N\n" + "rs1 1 9\n" * 500 + "rs2 x 9\n")))


def test_columns_can_be_named_by_hand_or_turned_off(write):
    path = write("gwas.txt", "Name P PVAL INFO Total\nrs1 0.5 0.25 0.1 900\n")
    gwas = Gwas(path, columns="snp=Name; P = PVAL; info=; n=Total")
    assert pd.concat(gwas).to_dict("records") == [{"snp": "rs1", "n": 900, "log_p": np.log(0.25)}]
    assert "p: the column PVAL" in gwas.describe()
    for columns, message in {"pee=P": "names no field", "p=Q": "p is to be 'Q'"}.items():
        with pytest.raises(InputError, match=message):
            Gwas(path, columns=columns)


def test_a_vcfs_rows_may_each_have_their_own_fields(write):
    header = "##SAMPLE=<ID=s,TotalControls=70.0,TotalCases=30.0>\n#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT s\n"
    rows = "1 5 rs1 A G . . . ES:SE:LP 1:2:3\n1 6 rs2 C T . . . LP:ES:SE 4:-5\n1 7 rs3 C T . . . ES:SE:LP 6:7:.\n"
    read = pd.concat(Gwas(write("gwas.vcf", (header + rows).replace(" ", "\t"))))
    assert read[["a1", "beta", "n"]].to_numpy().tolist() == [["G", 1, 100], ["T", -5, 100], ["T", 6, 100]]
    np.testing.assert_allclose(read[["se", "log_p"]] / [1, -np.log(10)], [[2, 3], [np.nan, 4], [7, np.nan]])
