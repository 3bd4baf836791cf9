"""Regressions against the ldsc package on the same scores, and against what the original program printed."""

import re

import numpy as np
import pandas as pd
import pytest

from cisweave.core.panel import LdScores
from cisweave.heritability.annotate import shared_snps
from cisweave.heritability.model import Regression, jackknife
from cisweave.heritability.options import ModelOptions
from cisweave.heritability.regress import Aligned, partition
from cisweave.heritability.summaries import describe, totals, unstratified_totals
from cisweave.io.annotations import read_annotations, read_frequencies
from cisweave.io.ld_scores import read_ld_scores, read_scores
from tests.builders import table

with np.errstate():
    from ldscore.regressions import Hsq

COLUMNS = ["snp_share", "h2_share", "h2_share_se", "enrichment", "enrichment_se", "enrichment_pvalue"]
COLUMNS += ["coefficient", "coefficient_se", "z"]


@pytest.fixture(scope="module")
def folder(data):
    return data / "ldsc/scz_bip_chr1"


@pytest.fixture(scope="module")
def weights(folder):
    return read_ld_scores(f"{folder}/weights.", [1], counted=False)


@pytest.fixture(scope="module")
def toy(folder):
    marks = read_annotations(folder / "expected/toy/toy.1.annot.gz")
    return read_ld_scores(f"{folder}/expected/toy/toy.", [1]), shared_snps(
        [marks], read_frequencies(f"{folder}/eur503_hm3.1")
    )


def assert_as_logged(log, label, values):
    """Hold values to a line of a log, to the digits that it gives."""
    printed = re.search(rf"^{re.escape(label)}: (.*)", log.read_text(), re.MULTILINE)[1]
    for text, value in zip(re.findall(r"[-\d.e]+", printed), np.ravel(values), strict=True):
        assert value == pytest.approx(float(text), **{"rel": 1e-4} if "e" in text else {"abs": 5.1e-5})


def assert_totals_as_logged(log, found):
    assert_as_logged(log, "Total Observed scale h2", [found["h2"], found["h2_se"]])
    assert_as_logged(log, "Intercept", [found["intercept"], found["intercept_se"]])
    assert_as_logged(log, "Mean Chi^2", found["mean_chi2"])
    assert_as_logged(log, "Lambda GC", found["lambda_gc"])


def assert_model_as_logged(log, data, names):
    data.drop_outliers()
    fit = Regression(data.trait, data.weight_ld, data.annotations(names)).baseline
    assert_totals_as_logged(log, totals(fit, data.trait))
    for label, values in zip(["Coefficients", "Coefficient SE"], jackknife(fit.coefficients), strict=True):
        assert_as_logged(log, label, values)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # ldsc's own use of numpy
@pytest.mark.parametrize("trait", ["scz", "bip"])
def test_every_number_equals_the_packages(folder, weights, toy, trait):
    scores, shared = toy
    data = Aligned(table(folder / f"{trait}.sumstats.gz"), weights, [scores])
    data.drop_outliers()
    regression = Regression(data.trait, data.weight_ld, data.annotations(["base", "toyA"]))
    for tested in (["toyB"], ["toyB", "toyC"]):
        ours = describe(regression.fit(data.annotations(tested)), shared)
        names, counts = list(ours.index), scores.common[ours.index].to_numpy()[None]
        ld = np.column_stack([each.scores for each in data.annotations(names).values()])
        z, n = (data.trait[[name]].to_numpy() for name in "ZN")
        fitted = Hsq(z**2, ld, data.weight_ld[:, None], n, counts, old_weights=True)
        theirs = fitted._overlap_output(
            names, shared.loc[names, names].to_numpy(), counts, shared["base"]["base"], True
        )
        np.testing.assert_allclose(ours[COLUMNS][1:], theirs.iloc[1:, 1:].astype(float), rtol=1e-8)
        np.testing.assert_allclose(ours[COLUMNS[-3:]], theirs.iloc[:, -3:], rtol=1e-8)


def test_a_joint_model_gives_the_stored_results(folder, weights, toy):
    found = partition(table(folder / "scz.sumstats.gz"), weights, [], [toy[0]], ModelOptions(), shared=toy[1])
    theirs = pd.read_csv(folder / "expected/toy/scz.results", sep="\t", index_col=0)
    np.testing.assert_allclose(found.models["user"][COLUMNS], theirs, rtol=1e-8, atol=1e-14)


@pytest.mark.parametrize("trait", ["scz", "bip"])
def test_cell_types_and_the_baseline_give_the_stored_results(folder, weights, trait):
    theirs = table(folder / f"expected/{trait}.cts.cell_type_results.txt").set_index("Name")
    baseline, gwas = read_ld_scores(f"{folder}/baseline4.", [1]), table(folder / f"{trait}.sumstats.gz")
    tested = []
    for name in theirs.index:
        snps, scores, counts, _ = read_ld_scores(f"{folder}/{name}.", [1])
        tested.append(LdScores(snps, scores.set_axis([name], axis=1), counts.set_axis([name])))
    found = partition(gwas, weights, [baseline], tested, ModelOptions(joint=False))
    assert list(found.tests.index) == list(theirs.index)
    np.testing.assert_allclose(found.tests[["coefficient", "coefficient_se", "pvalue"]], theirs, rtol=1e-8)
    log = folder / f"expected/{trait}.baseline4.log"
    assert_totals_as_logged(log, found.totals)
    assert_model_as_logged(log, Aligned(gwas, weights, [baseline]), list(baseline.scores))


@pytest.mark.parametrize("replicate", [0, 1])
def test_models_without_a_base_give_the_stored_logs(data, replicate):
    folder = data / "ldsc/bulik_tests"

    def scores(name):
        path = folder / f"simulate_test/ldscore/{name}.l2.ldscore"
        read, counts = read_scores(path), np.loadtxt(path.with_suffix(".M_5_50")) if name != "w" else 0
        return LdScores(read.iloc[:, :3], read.iloc[:, 3:], pd.Series(counts, read.columns[3:]))

    gwas, one, two = (
        table(folder / f"simulate_test/sumstats/{replicate}"),
        scores("oneld_onefile"),
        scores("twold_onefile"),
    )
    aligned = Aligned(gwas, scores("w"), [one])
    found = unstratified_totals(aligned.trait, aligned.weight_ld, *aligned.annotations(list(one.scores)).values())
    assert_totals_as_logged(folder / f"expected/sim{replicate}.oneld_onefile.log", found)
    log = folder / f"expected/sim{replicate}.twold_onefile.log"
    assert_model_as_logged(log, Aligned(gwas, scores("w"), [two]), list(two.scores))
