"""The accessibility ranking, its tests, and profiles around sites (the paper's Figure 6F to M)."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cisweave.report.style import BLUE, CALLS, GREY, RED, shortened

_ENDS = 3  # profiles from each end of the ranking


def draw_ranking(ranking: pd.DataFrame, bins: pd.DataFrame, dinucleotides: pd.DataFrame) -> Figure:
    """Draw the ranked motifs with their intervals, each class's share of the fifths, and the dinucleotide groups."""
    figure = Figure((9, 6))
    panels = figure.subplot_mosaic([["ranking", "bins"], ["ranking", "pairs"]])
    _ranking(panels["ranking"], ranking)
    _bins(panels["bins"], bins)
    _dinucleotides(panels["pairs"], dinucleotides[dinucleotides["factors"] > 0])
    return figure


def draw_profiles(ranking: pd.DataFrame, profiles: pd.DataFrame) -> Figure:
    """Draw accessibility around the matches of the motifs that surely lie highest, and of those that lie lowest."""
    ends = [ranking.nlargest(_ENDS, "difference_low"), ranking.nsmallest(_ENDS, "difference_high")]
    shown = pd.concat(ends).drop_duplicates("motif_id")
    figure = Figure((9, 5))
    panels = figure.subplots(2, _ENDS, sharex=True, sharey=True).ravel()
    for axes, motif in zip(panels, shown.itertuples(), strict=False):
        for direction, own in profiles[profiles["motif_id"] == motif.motif_id].groupby("direction"):
            colour = BLUE if direction == "hypo" else RED
            axes.plot(own["offset"], own["accessibility"], color=colour, label=f"in {direction}methylated DMRs")
        axes.set_title(f"{motif.rank:.0f}. {shortened(motif.motif_id)}", color=CALLS.get(motif.call, "black"))
    for axes in panels[len(shown) :]:
        axes.set_axis_off()
    panels[0].set_ylim(bottom=0)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
    figure.supxlabel("Bases from the match's centre")
    figure.supylabel("Share of GCY sites that are GmCY")
    return figure


def _ranking(axes: Axes, ranking: pd.DataFrame) -> None:
    classes = ranking["call"].where(ranking["call"].isin(list(CALLS)), "other")
    for name, own in ranking.groupby(classes):
        colour = CALLS.get(name, GREY)
        axes.hlines(own["rank"], own["difference_low"], own["difference_high"], colour, linewidth=0.7, alpha=0.5)
        axes.scatter(own["difference"], own["rank"], 14 if len(ranking) < 100 else 4, colour, label=name, zorder=3)
    axes.axvline(ranking["difference"].median(), color=GREY, linestyle=":", label="median motif")
    axes.set(xlabel="Accessibility in hypo- minus hypermethylated DMRs, with 95% interval", ylabel="Rank")
    if len(ranking) <= 40:
        axes.set_yticks(ranking["rank"], list(map(shortened, ranking["motif_id"])))
        axes.set_ylabel("")
    axes.invert_yaxis()
    axes.legend(loc="upper left")


def _bins(axes: Axes, bins: pd.DataFrame) -> None:
    for place, (name, own) in enumerate(bins.groupby("class", sort=False)):
        places, colour = own["bin"] + (place - 1) * 0.27, CALLS.get(name, BLUE)
        bars = axes.bar(places, own["observed"] / own["expected"], 0.27, color=colour, label=name)
        pvalues = 2 * own[["enrichment_pvalue", "depletion_pvalue"]].min(axis=1)
        axes.bar_label(bars, np.where(pvalues < 0.05, "*", "").tolist())
    axes.axhline(1, color=GREY, linestyle=":")
    axes.set(xlabel="Fifth of the ranking, from the top (* two-sided p < 0.05)", ylabel="Factors over expected")
    axes.set(xticks=range(1, 6), ymargin=0.1)
    if len(bins):
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3)


def _dinucleotides(axes: Axes, groups: pd.DataFrame) -> None:
    places = np.arange(len(groups))
    axes.vlines(places, groups["lower_quartile"], groups["upper_quartile"], GREY, linewidth=8)
    axes.scatter(places, groups["median"], 250, "black", marker="_", zorder=3)
    pvalues = ["" if np.isnan(pvalue) else f"p = {pvalue:.2g}" for pvalue in groups["pvalue"]]
    labels = map("{}\n{:.0f} factors\n{}".format, groups["motifs"], groups["factors"], pvalues, strict=True)
    axes.set_xticks(places, list(labels))
    axes.set(xlim=(-0.5, len(groups) - 0.5), ylabel="Difference: median and quartiles")
