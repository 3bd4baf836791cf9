"""A node's regulators as the paper's dot plot: gene-body methylation, RNA and motif (its Figure 6D)."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import ScaledTranslation

from cisweave.report.style import CALLS, GREY, shortened

_BEST, _RELATIVES, _OPPOSITE = 8, 2, 4  # factors shown
_LARGEST = 170  # a dot's area, in points


class _Row(NamedTuple):
    title: str
    colour: pd.Series
    colour_label: str
    colours: str
    size: pd.Series
    size_label: str
    least_size: float  # that the largest dot stands for, so that no small effect looks large


def draw_regulators(table: pd.DataFrame) -> Figure | None:
    """Draw the best factors of one node's branches, with a row of panels for each kind of evidence that there is."""
    if (factors := _shown(table)).empty:
        return None
    opposite, branches = table[table["verdict"] == "opposite"], pd.Index(table["branch"].unique())
    table = table[table["factor"].isin(factors)]
    rows = [row for row in _rows(table) if row.colour.notna().any()]
    figure = Figure((4.6 + 0.3 * max(len(factors), 6), 1.4 + len(rows) * (0.5 + 0.3 * len(branches))))
    panels = figure.subplots(len(rows), sharex=True, squeeze=False)[:, 0]
    x, y = factors.get_indexer(table["factor"]), branches.get_indexer(table["branch"])
    for axes, row in zip(panels, rows, strict=True):
        _panel(axes, x, y, row)
        axes.set(xlim=(-0.6, len(factors) - 0.4), ylim=(len(branches) - 0.4, -0.6))
        axes.set_yticks(range(len(branches)), list(map(shortened, branches)))
    marked = [shortened(factor) + "*" * (factor in set(opposite["factor"])) for factor in factors]
    panels[-1].set_xticks(range(len(factors)), marked, rotation=90)
    calls = table.groupby("factor")["call"].first()
    for label, factor in zip(panels[-1].get_xticklabels(), factors, strict=True):
        label.set_color(CALLS.get(calls[factor], "black"))
    notes = ["* motif enriched on the opposite branch"] * bool(opposite["factor"].isin(factors).any())
    notes += ["orange MethylPlus, green MethylMinus"] * bool(calls.isin(list(CALLS)).any())
    figure.suptitle(f"Regulators of {shortened(table['node'].iloc[0])}")
    figure.supxlabel("; ".join(notes), color=GREY, fontsize=8)
    return figure


def _shown(table: pd.DataFrame) -> pd.Index:
    """Choose each branch's best factors, each followed by a few of its family, and then the opposite ones."""
    has_gene = table["gene_id"] != ""
    is_best = table["verdict"] == ("candidate" if has_gene.any() else "motif only")
    shown = []
    for _, own in table.groupby("branch", sort=False):
        best = own[is_best[own.index]].head(_BEST)
        others = own[has_gene[own.index] & ~is_best[own.index]].groupby("family").head(_RELATIVES)
        for family, members in best.groupby("family", sort=False):
            shown += [*members["factor"], *others["factor"][others["family"] == family]]
        shown += list(own["factor"][own["verdict"] == "opposite"].head(_OPPOSITE))
    return pd.Index(shown).unique()


def _rows(table: pd.DataFrame) -> list[_Row]:
    context = next((name for name in table["methylation"] if name), "")
    lower, higher = -table["methylation_log2_fold"], table["rna_log2_fold"]
    strength = -np.log10(table["motif_evalue"].clip(lower=1e-300))
    return [
        _Row(
            f"Gene-body {context}", table["methylation_mean"], "relative level", "viridis", lower, "log2 fold lower", 1
        ),
        _Row("RNA", table["rna_mean"], "ln(1 + CPM)", "Reds", higher, "log2 fold higher", 2),
        _Row("Motif in the DMRs", table["motif_log2_fold"], "log2 fold", "Purples", strength, "-log10 E", 10),
    ]


def _panel(axes: Axes, x: np.ndarray, y: np.ndarray, row: _Row) -> None:
    largest = max(row.least_size, row.size.max())
    areas = 14 + _LARGEST * row.size.clip(lower=0).fillna(0) / largest
    dots = axes.scatter(x, y, areas, row.colour, cmap=row.colours, edgecolors=GREY, linewidths=0.5)
    axes.set_title(row.title, loc="left")
    axes.figure.colorbar(dots, cax=axes.inset_axes((1.02, 0, 0.02, 1))).set_label(row.colour_label)
    keys = [axes.scatter([], [], 14 + _LARGEST * share, GREY) for share in (0, 1)]
    beside = axes.transAxes + ScaledTranslation(0.85, 0, axes.figure.dpi_scale_trans)
    axes.legend(
        keys, ["0", f"{largest:.3g}"], title=row.size_label, loc="center left", bbox_to_anchor=(1.02, 0.5),
        bbox_transform=beside, labelspacing=0.9,
    )  # fmt: skip
