"""Traits against annotations, and each cell type's strata (the paper's Figure 7)."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from cisweave.report.style import GREY, shortened

_FDR = 0.05
_KEY = f"* q < {_FDR}    † too few SNPs, or ‡ too weak a trait, for a trustworthy test"
_STRATA = {
    "cell_type_dmr": ("all DMRs", "#0072b2"),
    "open_dmr": ("open DMRs", "#009e73"),
    "closed_dmr": ("closed DMRs", "#56b4e9"),
    "vestigial_dmr": ("vestigial enhancers", "#cc79a7"),
    "cell_type_peak": ("peaks", "#e69f00"),
    "cell_type_dar": ("differential regions", "#d55e00"),
}
_GROUP_WORDS = {"atac": "ATAC", "nome": "NOMe", "dmr": "DMRs", "dar": "DARs", "peak": "peaks", "topic": "topics"}


def draw_heat_map(tests: pd.DataFrame) -> Figure | None:
    """Draw one model's Z-scores, with a row for each annotation, by groups, and a column for each trait."""
    if tests.empty:
        return None
    rows = tests.drop_duplicates("annotation").sort_values(["group", "annotation"], key=_naturally)
    z, q = (
        tests.pivot(index="annotation", columns="trait", values=name).loc[rows["annotation"]]
        for name in ("z", "qvalue")
    )
    figure = Figure((6.5 + 0.3 * z.shape[1], 2.2 + 0.17 * len(z)))
    axes, limit = figure.subplots(), np.clip(np.abs(z.fillna(0).to_numpy()).max(), 4, 8)
    colours = colormaps["RdBu_r"].with_extremes(bad=GREY)
    mesh = axes.pcolormesh(z, cmap=colours, vmin=-limit, vmax=limit, edgecolors="white", linewidth=0.5)
    for row, column in np.argwhere(q.to_numpy() < _FDR):
        ink = "white" if z.iat[row, column] > 0.6 * limit else "black"
        axes.text(column + 0.5, row + 0.7, "*", color=ink, ha="center", va="center")
    weak = set(tests["trait"][tests["caution"].str.contains("weak")])
    traits = [shortened(trait) + " ‡" * (trait in weak) for trait in z]
    axes.set_xticks(np.arange(len(traits)) + 0.5, traits, rotation=45, ha="left", rotation_mode="anchor")
    axes.set_yticks(np.arange(len(z)) + 0.5, [_label(row) for row in rows.itertuples()])
    axes.tick_params(length=0, top=True, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)
    axes.invert_yaxis()
    for group, places in rows.groupby("group").indices.items():
        axes.axhline(places[0], color="black", linewidth=0.6)
        name = " ".join(_GROUP_WORDS.get(word, word) for word in str(group).split("_"))
        axes.annotate(name, (z.shape[1], places.mean() + 0.5), (4, 0), textcoords="offset points", va="center")
    size: dict[str, Any] = {"shrink": min(1, 15 / len(z)), "aspect": 15, "anchor": (0, 1)}
    figure.colorbar(mesh, label="Z-score of the coefficient", extend="both", **size)
    figure.supxlabel(f"{_KEY}\nGrey: no result", fontsize="medium")
    return figure


def draw_strata(tests: pd.DataFrame) -> Figure | None:
    """Draw one trait's Z-score in each stratum of each cell type, with a panel for each source of cell types."""
    tests = tests[tests["kind"].isin(list(_STRATA))]
    # Each matrix has clusters of its own, but NOMe peaks are called in the methylomes' types.
    is_cluster = (tests["assay"] == "atac") | (tests["kind"] == "cell_type_dar")
    sources = tests["assay"].replace(_GROUP_WORDS).add(" clusters").where(is_cluster, "Methylome cell types")
    panels = dict(list(tests.groupby(sources)))
    if not panels:
        return None
    heights = [own["cell_type"].nunique() * (own["kind"].nunique() + 1) + 3 for own in panels.values()]
    figure = Figure((7, 1.3 + 0.125 * sum(heights)))
    grid = figure.subplots(len(panels), sharex=True, squeeze=False, height_ratios=heights)
    for axes, (name, own) in zip(grid[:, 0], panels.items(), strict=True):
        _bars(axes, own)
        axes.set_title(name, loc="left")
    grid[-1, 0].set_xlabel(f"Z-score of the coefficient, with the number of regions\n{_KEY}")
    figure.suptitle(shortened(tests["trait"].iloc[0], 60) + " ‡" * any(tests["caution"].str.contains("weak")))
    shown = [
        Patch(color=colour, label=label) for kind, (label, colour) in _STRATA.items() if kind in set(tests["kind"])
    ]
    figure.legend(handles=shown, loc="outside right center")
    return figure


def _bars(axes: Axes, tests: pd.DataFrame) -> None:
    types = tests.sort_values("cells").drop_duplicates("cell_type").sort_values("cell_type", key=_naturally)
    kinds = [kind for kind in _STRATA if kind in set(tests["kind"])]
    for place, kind in enumerate(kinds):
        own = tests[tests["kind"] == kind]
        rows = pd.Index(types["cell_type"]).get_indexer(own["cell_type"]) * (len(kinds) + 1) + place
        bars = axes.barh(rows, own["z"].fillna(0), 0.9, color=_STRATA[kind][1])
        axes.bar_label(bars, [_bar_label(row) for row in own.itertuples()], padding=2, fontsize="small")
    middles = np.arange(len(types)) * (len(kinds) + 1) + (len(kinds) - 1) / 2
    axes.set_yticks(middles, [shortened(row.cell_type) + _sizes(cells=row.cells) for row in types.itertuples()])
    axes.axvline(0, color="black", linewidth=0.6)
    axes.use_sticky_edges = False
    axes.set(xmargin=0.15, ylim=(len(types) * (len(kinds) + 1) - 1, -1))


def _label(row: Any) -> str:
    return (
        shortened(row.annotation, 40) + " †" * ("small" in row.caution) + _sizes(cells=row.cells, regions=row.regions)
    )


def _bar_label(row: Any) -> str:
    marks = " *" * (row.qvalue < _FDR) + " †" * ("small" in row.caution) + ", no result" * bool(np.isnan(row.z))
    return f"{row.regions:,.0f}{marks}"


def _sizes(**counts: float) -> str:
    known = ", ".join(f"{count:,.0f} {name}" for name, count in counts.items() if not np.isnan(count))
    return known and f" ({known})"


def _naturally(labels: pd.Series) -> pd.Series:
    return labels.str.replace(r"\d+", lambda number: number[0].zfill(9), regex=True)
