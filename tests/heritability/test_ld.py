import numpy as np
import pandas as pd
import pytest

from cisweave.core.errors import InputError
from cisweave.core.panel import Panel
from cisweave.core.region_set import RegionSet
from cisweave.heritability.annotate import Annotator
from cisweave.heritability.ld import ld_scores
from cisweave.heritability.options import WindowOptions
from cisweave.heritability.reference import frequencies, regression_snps
from cisweave.io.ld_scores import read_snp_list
from cisweave.io.plink import read_plink
from tests.builders import regions, table


def panel_of(alleles, places):
    codes = np.select([alleles == 2, alleles == 1, alleles == 0], [0, 2, 3], 1)
    packed = np.pad(codes, ((0, 0), (0, -codes.shape[1] % 4))).reshape(len(codes), -1, 4) @ [1, 4, 16, 64]
    snps = pd.DataFrame({"CHR": "1", "SNP": [f"rs{number}" for number in range(len(codes))], "CM": places, "BP": 1})
    return Panel(snps, packed.astype(np.uint8), codes.shape[1])


@pytest.mark.parametrize("is_listed", [False, True])
def test_gives_ldscs_scores_and_counts(data, is_listed):
    folder = data / "ldsc/eur503_chr20_dense"
    wanted = read_snp_list(folder / "print_snps.txt")["SNP"] if is_listed else None
    ours = ld_scores(read_plink(f"{folder}/eur503.20"), table(folder / "toy6.20.annot.gz"), wanted, WindowOptions())
    theirs = table(folder / "expected/toy6_chunk50.20.l2.ldscore.gz")
    theirs = theirs[theirs["SNP"].isin(wanted)] if is_listed else theirs
    assert list(ours.snps["SNP"]) == list(theirs["SNP"])
    np.testing.assert_allclose(ours.scores, theirs.iloc[:, 3:], rtol=0, atol=0.002)
    np.testing.assert_array_equal(ours.common, np.loadtxt(folder / "expected/toy6_chunk50.20.l2.M_5_50"))
    np.testing.assert_array_equal(ours.total, np.loadtxt(folder / "expected/toy6_chunk50.20.l2.M"))


def test_missing_calls_become_the_mean_and_constant_snps_are_dropped(rng):
    alleles = np.repeat(rng.binomial(2, 0.3, (60, 51)), 5, axis=0).astype(float)
    alleles[7] = 2
    alleles[rng.random(alleles.shape) < 0.1] = np.nan
    places, marks = np.sort(rng.uniform(0, 9, 300)), pd.DataFrame(rng.random((300, 2)))
    ours = ld_scores(panel_of(alleles, places), marks, None, WindowOptions(chunk=1))

    alleles, places, marks = (np.delete(np.asarray(each), 7, axis=0) for each in (alleles, places, marks))
    r2 = np.corrcoef(np.where(np.isnan(alleles), np.nanmean(alleles, 1, keepdims=True), alleles)) ** 2
    plain = ((r2 - (1 - r2) / (51 - 2)) * (abs(places[:, None] - places) <= 1)) @ marks
    np.testing.assert_allclose(ours.scores, plain, atol=1e-4)


def test_a_panel_without_a_map_needs_a_window_in_kilobases(rng):
    with pytest.raises(InputError, match="no genetic map"):
        ld_scores(panel_of(rng.binomial(2, 0.5, (9, 20)), 0), pd.DataFrame({"base": [1] * 9}), None, WindowOptions())


@pytest.mark.parametrize("chrom", ["chr1", "1"])
def test_a_snp_is_in_a_region_by_its_one_based_position(chrom):
    snps = pd.DataFrame({"CHR": ["1"] * 4 + ["2"], "BP": [10, 11, 20, 21, 15]})
    marks = Annotator([RegionSet("peaks", "topic", regions((chrom, 10, 20)))]).annotate(snps)
    assert marks.astype(int).to_dict("list") == {"base": [1] * 5, "peaks": [0, 1, 1, 0, 0]}


@pytest.mark.parametrize("people", [48, 51])
def test_frequencies_are_among_the_people_who_were_typed(rng, people):
    alleles = np.where(rng.random((40, people)) < 0.2, np.nan, rng.binomial(2, 0.3, (40, people)))
    np.testing.assert_allclose(frequencies(panel_of(alleles, 0)), np.nanmean(alleles, 1) / 2)


def test_the_regressions_snps_are_listed_or_thinned_and_never_in_the_mhc():
    places = [100, 200, 2100, 4100, 6100, 30_000_000]
    snps = pd.DataFrame({"CHR": "chr6", "SNP": list("abcdef"), "BP": places, "A1": "A", "A2": list("GGTGCG")})
    frequency = np.array([0.3, 0.3, 0.3, 0.99, 0.6, 0.3])
    assert list(snps["SNP"][regression_snps(snps, frequency, [])]) == ["a", "e"]
    lists = [pd.Series(list("bcdf")), pd.Series(list("abdf"))]
    assert list(snps["SNP"][regression_snps(snps, frequency, lists)]) == ["b", "d"]
    with pytest.raises(InputError, match="no listed SNP"):
        regression_snps(snps, frequency, [pd.Series(["rs1"])])
