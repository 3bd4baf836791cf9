"""Which groups a comparison is of, and which of them have enough data to be tested."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cisweave.core.tree import Node
from cisweave.lineage.options import GroupOptions


class Group(NamedTuple):
    """A cell type, branch or tissue. Each replicate lists the numbers of the samples that are summed for it.

    `cells` is None if a sample is bulk. A group with a `note` is not tested, for that reason.
    """

    name: str
    replicates: dict[str, list[int]]
    cells: int | None
    coverage: float
    note: str


def groups_of(nodes: Sequence[Node], depths: Mapping[str, Mapping[str, int]], options: GroupOptions) -> list[Group]:
    """Make a group of all the samples under each node. `depths` has the samples' sites and calls, in their order."""
    numbers = {stem: number for number, stem in enumerate(depths)}
    sites, groups = max([1, *(depth["sites"] for depth in depths.values())]), []
    for node in nodes:
        samples = [sample for leaf in node.leaves() for sample in leaf.samples]
        cells = len(node.cells()) if all(sample.cells for sample in samples) else None
        replicates: dict[str, list[int]] = {}
        for sample in (samples := [sample for sample in samples if sample.stem in depths]):
            replicates.setdefault(sample.replicate, []).append(numbers[sample.stem])
        coverage, note = sum(depths[sample.stem]["calls"] for sample in samples) / sites, ""
        if cells is not None and cells < options.min_cells:
            note = f"too few cells: {cells}, and min_cells is {options.min_cells}"
        elif coverage < options.min_coverage or not coverage:
            note = f"too little coverage: {coverage:.3g} calls a CpG, and min_coverage is {options.min_coverage:g}"
        groups.append(Group(node.name, replicates, cells, coverage, note))
    return groups


def usable(groups: Sequence[Group]) -> list[Group]:
    """Give the groups that are tested."""
    return [group for group in groups if not group.note]
