"""DMRs as region sets."""

import pandas as pd

from cisweave.core.region_set import RegionSet


def branch_sets(dmrs: pd.DataFrame, a: str, b: str, *, node: str = "", build: str = "") -> list[RegionSet]:
    """Give the regions where each of two sisters is hypomethylated against the other."""
    return [
        RegionSet(
            f"{branch}_vs_{sister}_hypo",
            "branch_dmr",
            dmrs[dmrs["hypo"] == side],
            build,
            cell_type=branch,
            node=node,
            sister=sister,
            direction="hypo",
        )
        for side, branch, sister in (("a", a, b), ("b", b, a))
    ]


def cell_type_sets(dmrs: pd.DataFrame, cell_type: str, *, build: str = "") -> list[RegionSet]:
    """Give the regions where a cell type, as sample A, is hypo- and hypermethylated against all the others."""
    return [
        RegionSet(
            f"{cell_type}_{direction}",
            "cell_type_dmr",
            dmrs[dmrs["hypo"] == side],
            build,
            cell_type=cell_type,
            direction=direction,
        )
        for side, direction in (("a", "hypo"), ("b", "hyper"))
    ]
