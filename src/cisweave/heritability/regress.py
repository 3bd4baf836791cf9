"""Tests a trait on each annotation over a baseline, alone and together with those of its kind."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from cisweave.core.errors import InputError, examples
from cisweave.core.panel import BASE, LdScores, in_mhc, rows_of
from cisweave.core.region_set import CONTROL
from cisweave.core.stats import benjamini_hochberg
from cisweave.heritability.match import require_match
from cisweave.heritability.model import BLOCKS, Annotation, Regression
from cisweave.heritability.options import ModelOptions
from cisweave.heritability.summaries import describe, totals, unstratified_totals

SMALL, WEAK = "small annotation", "weak trait"
_LEAST_SHARE, _LEAST_H2_Z = 0.005, 7
_TOGETHER = dict.fromkeys(["open_dmr", "closed_dmr"], "open_and_closed_dmr")


class Partition(NamedTuple):
    """A trait's tests, best first; its totals; and every row of the baseline's model and of each joint one."""

    tests: pd.DataFrame
    totals: dict[str, float | str]
    models: dict[str, pd.DataFrame]


class Aligned:
    """The SNPs that a trait (SNP, Z and N) shares with the weights and every file of scores, in genome order."""

    def __init__(self, trait: pd.DataFrame, weights: LdScores, files: Sequence[LdScores], min_match: float = 0) -> None:
        snps = weights.snps.reset_index(drop=True)
        snps = snps[~in_mhc(snps) & ~snps["SNP"].duplicated()]
        rows = np.array([rows_of(snps["SNP"], each["SNP"]) for each in (trait, *(each.snps for each in files))])
        require_match(snps, is_shared := rows.min(0) >= 0, trait["SNP"], min_match)
        if is_shared.sum() < 5 * BLOCKS:
            raise InputError(f"has only {is_shared.sum()} of the regression's SNPs", f"Give {5 * BLOCKS} or more")
        places = files[0].snps.iloc[rows[1, is_shared]]
        order = np.flatnonzero(is_shared)[np.lexsort((places["BP"], pd.factorize(places["CHR"])[0]))]
        self.trait, self.weight_ld = trait.iloc[rows[0, order]], weights.scores.iloc[:, 0].to_numpy()[snps.index[order]]
        self._files, self._rows = files, rows[1:, order]

    def drop_outliers(self) -> None:
        """Leave out the SNPs of outsize effect, as ldsc does from a model of several annotations."""
        kept = (self.trait["Z"] ** 2 < max(80, 0.001 * self.trait["N"].max())).to_numpy()
        self.trait, self.weight_ld, self._rows = self.trait[kept], self.weight_ld[kept], self._rows[:, kept]

    def annotations(self, names: Sequence[str]) -> dict[str, Annotation]:
        """Give some annotations at these SNPs, each from the first file that has it."""
        found = {}
        for name in names:
            rows, file = next(pair for pair in zip(self._rows, self._files, strict=True) if name in pair[1].scores)
            found[name] = Annotation(file.scores[name].to_numpy(float)[rows], file.common[name])
        return found


def partition(
    trait: pd.DataFrame,
    weights: LdScores,
    baseline: Sequence[LdScores],
    annotations: Sequence[LdScores],
    options: ModelOptions,
    *,
    about: pd.DataFrame | None = None,
    shared: pd.DataFrame | None = None,
) -> Partition:
    """Fit the baseline with each annotation alone, and with each group of them.

    The base annotation may come with either. `about` has each annotation's kind and assay, which make the groups, and
    `shared` is as for `describe`. A `qvalue` is over this trait's tests of that `model`, alone or joint. A `note` says
    why a row lacks numbers, and `caution` why they may mislead.
    """
    fixed, tested = _names(baseline, annotations)
    about = pd.DataFrame({"kind": "user", "assay": ""}, tested) if about is None else about.loc[tested]
    fixed, about = fixed + list(about.index[about["kind"] == CONTROL]), about[about["kind"] != CONTROL]
    data = Aligned(trait, weights, [*baseline, *annotations], options.min_match)
    total = unstratified_totals(data.trait, data.weight_ld, data.annotations(fixed)[BASE]) if fixed == [BASE] else {}
    data.drop_outliers()
    regression = Regression(data.trait, data.weight_ld, data.annotations(fixed))
    if BASE in regression.baseline.notes:
        raise InputError(f"the base annotation is {regression.baseline.notes[BASE]}", "Check the LD scores")
    total = total or totals(regression.baseline, data.trait)

    groups = (about["assay"] + "_" + about["kind"].replace(_TOGETHER)).str.lstrip("_")
    wanted = [("alone", "", [name]) for name in about.index]
    wanted += [
        ("joint", group, list(own.index)) for group, own in about.groupby(groups) if options.joint and len(own) > 1
    ]
    models, tests = {"baseline": describe(regression.baseline, shared)}, []
    for model, group, names in wanted:
        own = data.annotations(names)
        table = describe(fit := regression.fit(own), shared)
        models |= {group: table} if group else {}
        snps = [round(each.snps) for each in own.values()]
        tests.append(
            table.reindex(names).assign(model=model, annotation_snps=snps, note=pd.Series(fit.notes, dtype=str))
        )
    is_weak = not total["h2"] >= _LEAST_H2_Z * total["h2_se"]
    left_out = "; ".join(f"{name}: {note}" for name, note in regression.baseline.notes.items())
    summary = total | {"caution": WEAK * is_weak, "left_out_of_baseline": left_out}
    return Partition(_finished(pd.concat(tests).assign(group=groups), shared, is_weak=is_weak), summary, models)


def _names(baseline: Sequence[LdScores], annotations: Sequence[LdScores]) -> tuple[list[str], list[str]]:
    fixed, tested = ([name for each in files for name in each.scores] for files in (baseline, annotations))
    if BASE not in fixed + tested:
        problem = f"the baseline ({examples(fixed)}) has no base annotation, of all SNPs"
        raise InputError(problem, "Use a published baseline, or scores from `cisweave heritability ldscore`")
    fixed, tested = ([name for name in names if name != BASE] for names in (fixed, tested))
    for name in (names := pd.Index(fixed + tested))[names.duplicated()]:
        raise InputError(f"two annotations are named {name!r}", "Rename one")
    if not tested:
        raise InputError("there is no annotation to test", "Give LD scores of some regions")
    return [BASE, *fixed], tested


def _finished(tests: pd.DataFrame, shared: pd.DataFrame | None, *, is_weak: bool) -> pd.DataFrame:
    qvalues = tests.groupby("model")["pvalue"].transform(lambda own: benjamini_hochberg(own.to_numpy()))
    tests.insert(tests.columns.get_loc("pvalue") + 1, "qvalue", qvalues.to_numpy())
    cautions = ["; ".join([SMALL] * (share < _LEAST_SHARE) + [WEAK] * is_weak) for share in tests["snp_share"]]
    lack = "no enrichment: it needs allele frequencies, and the .annot.gz of every annotation in the model"
    is_continuous = tests["snp_share"].isna() & (shared is not None)
    notes = np.select([is_continuous, tests["enrichment"].isna()], ["no enrichment: it is continuous", lack], "")
    given = tests.pop("note")
    first = ["model", "group"]
    tests = tests[first + list(tests.columns.drop(first))].assign(
        caution=cautions, note=np.where(given.isna(), notes, given)
    )
    return tests.sort_values("z", ascending=False, kind="stable")
