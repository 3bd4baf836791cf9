"""Makes the region sets to test: DMRs split by their chromatin, in the panel's build, padded, and their union."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from cisweave.core.builds import canonical, species
from cisweave.core.errors import InputError
from cisweave.core.intervals import COLUMNS, region_table, touch
from cisweave.core.region_set import CONTROL, RegionSet
from cisweave.heritability.options import SetOptions

_MIN_LIFTED = {False: 0.95, True: 0.5}  # by whether the species differ


def stratify(
    sets: Sequence[RegionSet], adult: Sequence[pd.DataFrame], fetal: Sequence[pd.DataFrame]
) -> list[RegionSet]:
    """Drop the hypermethylated DMRs, and add each cell type's open, closed and vestigial ones.

    A DMR is open if it touches an `adult` peak or, given none, a peak among the sets. A closed one is vestigial if it
    touches a peak that two `fetal` samples share.
    """
    sets = [each for each in sets if each.direction != "hyper"]
    adult = adult or [each.regions for each in sets if each.kind == "cell_type_peak"]
    if len(fetal) == 1 or (fetal and not adult):
        remedy = "Give a file of peaks for each of two fetal samples or more, and the adult peaks"
        raise InputError(
            f"vestigial enhancers cannot be told from {len(fetal)} fetal and {len(adult)} adult files", remedy
        )
    if not adult:
        return sets
    shared = [own[touch(own, _joined([each for each in fetal if each is not own]))] for own in fetal]
    adult_peaks, fetal_peaks = _joined(adult), _joined(shared)
    for dmrs in [each for each in sets if each.kind == "cell_type_dmr"]:
        is_open = touch(dmrs.regions, adult_peaks)
        strata = {"open": is_open, "closed": ~is_open}
        strata |= {"vestigial": ~is_open & touch(dmrs.regions, fetal_peaks)} if fetal else {}
        for name, own in strata.items():
            sets.append(replace(dmrs, name=f"{dmrs.name}_{name}", kind=f"{name}_dmr", regions=dmrs.regions[own]))
    return sets


def carry_over(
    sets: Sequence[RegionSet], build: str, chain: pd.DataFrame | None, options: SetOptions
) -> tuple[list[RegionSet], pd.DataFrame]:
    """Give the sets in the panel's `build`, padded and with any control, and the losses of each that was lifted.

    `chain` has the blocks of a chain file. A set that declares no build is taken to be in the panel's.
    """
    sets = _named_apart(sets)
    foreign = [each for each in sets if each.build and build and canonical(each.build) != canonical(build)]
    is_across = any(species(each.build) != species(build) for each in foreign)
    lifted = _lift(foreign, build, chain, options.min_lifted or _MIN_LIFTED[is_across]) if foreign else {}
    rows = [(each.name, len(each.regions), len(lifted[each.name])) for each in foreign]
    losses = pd.DataFrame(rows, columns=["name", "regions", "lifted"]).eval("lost = regions - lifted")
    ready = [
        replace(each, regions=_padded(lifted.get(each.name, each.regions), options.padding), build=build or each.build)
        for each in sets
    ]
    if is_across if options.union_control is None else options.union_control:
        ready.append(RegionSet("union_of_all_sets", CONTROL, _joined([each.regions for each in ready]), build))
    return ready, losses


def _named_apart(sets: Sequence[RegionSet]) -> list[RegionSet]:
    """Mark a set of the user's that has the name of one of the study's own."""
    own = {each.name for each in sets if each.kind != "user"}
    sets = [
        replace(each, name=f"user_{each.name}") if each.kind == "user" and each.name in own else each for each in sets
    ]
    for name in (names := pd.Index([each.name for each in sets]))[names.duplicated()]:
        raise InputError(f"two region sets are named {name!r}", "Rename one")
    return sets


def _lift(sets: list[RegionSet], build: str, chain: pd.DataFrame | None, least: float) -> dict[str, pd.DataFrame]:
    from cisweave.core.lift import Lifter

    if chain is None or len({canonical(each.build) for each in sets}) > 1:
        problem = f"the set {sets[-1].name!r} is of {sets[-1].build!r}, but the panel is of {build!r}"
        raise InputError(problem, "Give a chain file from the one to the other, which serves every such set")
    lifter = Lifter(chain, least)
    return {each.name: lifter.lift(each.regions) for each in sets}


def _padded(regions: pd.DataFrame, padding: int) -> pd.DataFrame:
    return regions.assign(start=np.maximum(regions["start"] - padding, 0), end=regions["end"] + padding)


def _joined(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat([region_table(), *(each[COLUMNS] for each in tables)], ignore_index=True).drop_duplicates()
