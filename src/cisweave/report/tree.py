"""The trees of cell types, with each node's DMRs and support (the paper's Figure 6A)."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cisweave.core.tree import Node
from cisweave.report.style import BLUE, GREY, shortened


def draw_trees(trees: Sequence[Node], dmrs: Mapping[str, int | None]) -> Figure:
    """Draw a panel for each tree. `dmrs` counts those of each node, and is None where it was not tested."""
    rows = [len(tree.leaves()) + 1 for tree in trees]
    figure = Figure((min(6 + 0.15 * max(rows), 12), 0.6 + 0.45 * sum(rows)))
    most = max([1, *filter(None, dmrs.values())])
    for tree, (axes,) in zip(trees, figure.subplots(len(trees), squeeze=False, height_ratios=rows), strict=True):
        _draw(tree, tree.leaves(), dmrs, most, axes)
        axes.set(xlim=(1.3 * (tree.height or 1), 0), ylim=(len(tree.leaves()) - 0.5, -0.5))
        axes.set_axis_off()
    figure.suptitle("A node's area is its number of DMRs; support is from resampling the cells", color=GREY)
    return figure


def _draw(node: Node, leaves: list[Node], dmrs: Mapping[str, int | None], most: int, axes: Axes) -> float:
    """Draw a node and all below it, and give its row."""
    if not node.daughters:
        size = f"{len(node.cells()):,} cells" if node.cells() else "bulk"
        place = 0, leaves.index(node)
        axes.annotate(f"{shortened(node.name)} ({size})", place, (5, 0), textcoords="offset points", va="center")
        return place[1]
    rows = [_draw(daughter, leaves, dmrs, most, axes) for daughter in node.daughters]
    axes.hlines(rows, node.height, [daughter.height for daughter in node.daughters], GREY)
    axes.vlines(node.height, min(rows), max(rows), GREY)
    row, count = float(np.mean(rows)), dmrs.get(node.name)
    area = 8 + 250 * (count or 0) / most
    axes.scatter(node.height, row, area, "white" if count is None else BLUE, edgecolors=BLUE, zorder=3, clip_on=False)
    found = "not tested" if count is None else f"{count:,} DMRs"
    support = "" if node.support is None else f", {node.support:.0%}"
    text, offset = f"{shortened(node.name)}{support}\n{found}", (-3 - area**0.5 / 2, 0)
    axes.annotate(
        text, (node.height, row), offset, textcoords="offset points", ha="right", va="center", linespacing=1.6
    )
    return row
