"""DMRs and their sites as region sets."""

import numpy as np

from cisweave.core.region_set import RegionSet
from cisweave.core.tree import sister_of
from cisweave.lineage.design import usable
from cisweave.lineage.dmr import HYPER, HYPO, Comparison


def branch_sets(found: Comparison, *, node: str = "", build: str = "", of_sites: bool = False) -> list[RegionSet]:
    """Give the DMRs where each daughter of a node is hypomethylated, or else the differential sites in those."""
    names, sets = [group.name for group in found.groups], []
    for branch in names:
        is_own, sister = _is_called(found, branch, HYPO), sister_of(branch, names)
        regions = found.sites[np.append(is_own, False)[found.sites["dmr"]]] if of_sites else found.dmrs[is_own]
        kind = "branch_site" if of_sites else "branch_dmr"
        name, cells = f"{branch}_vs_{sister}_hypo", _cells(found, branch)
        sets.append(RegionSet(name, kind, regions, build, branch, node, sister, "hypo", cells=cells))
    return sets


def cell_type_sets(found: Comparison, cell_type: str, *, build: str = "") -> list[RegionSet]:
    """Give the DMRs where one of all the groups is hypomethylated, and those where it is hypermethylated."""
    return [
        RegionSet(
            f"{cell_type}_{direction}",
            "cell_type_dmr",
            found.dmrs[_is_called(found, cell_type, side)],
            build,
            cell_type=cell_type,
            direction=direction,
            cells=_cells(found, cell_type),
        )
        for side, direction in ((HYPO, "hypo"), (HYPER, "hyper"))
    ]


def _cells(found: Comparison, name: str) -> int | None:
    return next(group.cells for group in found.groups if group.name == name)


def _is_called(found: Comparison, name: str, side: int) -> np.ndarray:
    is_own = np.array([group.name == name for group in usable(found.groups)], bool)
    return (found.calls[:, is_own] == side).any(1)
