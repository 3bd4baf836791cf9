"""cisweave cells."""

from pathlib import Path
from typing import Annotated

import pandas as pd
from typer import Argument, Option

from cisweave.cells.options import BranchOptions, TypeOptions
from cisweave.cli.tool import Blacklist, Out, OutFolder, Seed, Tool, blaming, say
from cisweave.core.counts import Counts
from cisweave.core.errors import InputError
from cisweave.io.bed import read_blacklist
from cisweave.io.gene_lists import read_markers
from cisweave.io.h5ad import cell_table, read_model
from cisweave.io.h5mu import open_counts, write_h5mu
from cisweave.io.nodes import read_nodes
from cisweave.io.tables import write_table

app = Tool("cells")

CountsFile = Annotated[Path, Argument(help="counts.h5mu, from `matrix allc` or `matrix gather`.")]


@app.verb
def cluster(
    counts: CountsFile,
    *,
    blacklist: Blacklist = None,
    markers: Annotated[Path | None, Option(help="Sheet with the columns cell_type and gene, to name types by.")] = None,
    topics: Annotated[Path | None, Option(help="The NOMe topics, from `topics select`.")] = None,
    seed: Seed = 1,
    out: OutFolder,
    options: TypeOptions,
) -> None:
    """Find the major types and subtypes of methylomes, with their maps and marker genes."""
    from cisweave.cells.cluster import find_cell_types

    modalities = open_counts(counts)
    if (options.accessibility == "topics") != bool(topics):
        raise InputError("--topics and --accessibility topics go together", "Give both, or neither")
    if markers and not modalities.keys() & {"genes", "rna"}:
        raise InputError("has no genes for the markers", "Count with --genes, or add RNA", counts)
    if topics:
        points = (model := read_model(topics)).obsm["X_pca"]
        names = pd.DataFrame(index=[f"topics{number + 1}" for number in range(points.shape[1])])
        modalities["topics"] = Counts(model.obs, names, X=points)
    excluded = read_blacklist(blacklist, modalities["bins"].var["chrom"].unique())
    listed = read_markers(markers) if markers else None
    with blaming(counts):
        found = find_cell_types(modalities, options, blacklist=excluded, markers=listed, seed=seed)
    for name, table in {"clusters": cell_table(found.cells), **found.tables}.items():
        write_table(table, out / f"{name}.tsv")
    write_h5mu(found.modalities, out / "embedding.h5mu", options, joint=found.cells, seed=seed)
    for name in found.tables["cutoffs"].query("source == 'not measured' and value == value")["cutoff"]:
        say(f"{name} has no effect, since these inputs do not give that measure")
    types, subtypes = (len(set(found.cells.obs[level]) - {""}) for level in ("cluster", "subcluster"))
    left_out = len(found.tables["left_out"])
    say(f"cells kept: {found.cells.n_obs}, left out: {left_out}; types: {types}, subtypes: {subtypes}")


@app.verb
def branches(
    counts: CountsFile,
    nodes: Annotated[Path, Argument(help="nodes.json, from `lineage tree`.")],
    *,
    out: Out,
    options: BranchOptions,
) -> None:
    """Compare every gene's RNA and gene-body methylation between the daughters of each node."""
    from cisweave.cells.branches import compare_branches

    write_table(compare_branches(open_counts(counts), read_nodes(nodes), options), out)
