"""cisweave report."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from typer import Argument

from cisweave.cli.tool import OutFolder, Tool, say
from cisweave.core.names import file_stem
from cisweave.io.files import writing
from cisweave.io.large_tables import read_results
from cisweave.io.nodes import read_nodes
from cisweave.report.heritability import draw_heat_map, draw_strata
from cisweave.report.regulators import draw_regulators
from cisweave.report.selex import draw_profiles, draw_ranking
from cisweave.report.style import STYLE
from cisweave.report.tree import draw_trees

app = Tool("report")


@app.verb
def tree(
    nodes: Annotated[Path, Argument(help="nodes.json, from `lineage tree`.")],
    summaries: Annotated[list[Path] | None, Argument(help="The summary.tsv of each node's DMRs.")] = None,
    *,
    out: OutFolder,
) -> None:
    """Draw tree.svg, with each node's DMRs and support."""
    rows = [
        row for path in summaries or [] for row in read_results(path, ["node"], ["tested_sites", "dmrs"]).to_numpy()
    ]
    trees = [root for root in read_nodes(nodes) if root.daughters]
    dmrs = {node: int(count) for node, tested, count in rows if tested}
    _save(lambda: draw_trees(trees, dmrs) if trees else None, out / "tree.svg")


@app.verb
def regulators(table: Annotated[Path, Argument(help="From `motifs regulators`.")], *, out: OutFolder) -> None:
    """Draw NODE.svg, the dot plot of each node that has a regulator."""
    numbers = [f"{layer}_{name}" for layer in ("rna", "methylation") for name in ("mean", "log2_fold")]
    text = ["node", "branch", "factor", "verdict", "family", "call", "gene_id", "methylation"]
    for node, own in read_results(table, text, ["motif_log2_fold", "motif_evalue", *numbers]).groupby("node"):
        _save(partial(draw_regulators, own), out / f"{file_stem(node)}.svg")


@app.verb
def selex(folder: Annotated[Path, Argument(help="What `selex rank` wrote.")], *, out: OutFolder) -> None:
    """Draw ranking.svg, with its tests, and profiles.svg."""
    interval = ["difference", "difference_low", "difference_high"]
    ranked = read_results(folder / "ranking.tsv", ["motif_id", "call"], ["rank", *interval]).dropna(subset="rank")
    if ranked.empty:
        return say("no motif is ranked, so nothing is drawn")
    tests = ["observed", "expected", "enrichment_pvalue", "depletion_pvalue"]
    bins = read_results(folder / "bin_tests.tsv", ["class"], ["bin", *tests])
    quartiles = ["lower_quartile", "median", "upper_quartile"]
    pairs = read_results(folder / "dinucleotides.tsv", ["motifs"], ["factors", *quartiles, "pvalue"])
    profiles = read_results(folder / "profiles.tsv.gz", ["motif_id", "direction"], ["offset", "accessibility"])
    _save(partial(draw_ranking, ranked, bins, pairs), out / "ranking.svg")
    return _save(partial(draw_profiles, ranked, profiles), out / "profiles.svg")


@app.verb
def heritability(table: Annotated[Path, Argument(help="From `heritability gather`.")], *, out: OutFolder) -> None:
    """Draw heat_map.svg, joint_heat_map.svg and, for each trait, strata/TRAIT.svg."""
    text = ["trait", "annotation", "kind", "assay", "cell_type", "model", "group", "caution"]
    tests = read_results(table, text, ["cells", "regions", "z", "qvalue"])
    alone = tests[tests["model"] == "alone"]
    _save(partial(draw_heat_map, alone), out / "heat_map.svg")
    _save(partial(draw_heat_map, tests[tests["model"] == "joint"]), out / "joint_heat_map.svg")
    for trait, own in alone.groupby("trait"):
        _save(partial(draw_strata, own), out / "strata" / f"{file_stem(trait)}.svg")


def _save(draw: Callable[[], Figure | None], path: Path) -> None:
    with mpl.rc_context(STYLE):
        if not (figure := draw()):
            return say(f"there is nothing to draw in {path.name}")
        # The layout's solver differs in its last digits from run to run, and ids in the file are made from them.
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
        for axes in figure.axes:
            axes.set_position(Bbox(axes.get_position(original=True).get_points().round(4)))
            axes.set_in_layout(True)
        with writing(path) as temporary:
            return figure.savefig(temporary, metadata={"Date": None, "Creator": None}, bbox_inches="tight")
