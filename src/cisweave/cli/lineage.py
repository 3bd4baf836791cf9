"""cisweave lineage."""

import json
from pathlib import Path
from typing import Annotated

import pandas as pd
from typer import Argument, Option

from cisweave.cli.tool import Build, OutFolder, Tool, blaming, say
from cisweave.core.cytosines import CG
from cisweave.core.errors import InputError
from cisweave.core.labels import labels_in
from cisweave.core.names import file_stem
from cisweave.io.allc import read_allc
from cisweave.io.bed import write_bed
from cisweave.io.files import bare_name, write_text
from cisweave.io.newick import write_newick
from cisweave.io.region_sets import write_region_sets
from cisweave.io.tables import read_sheet, write_table
from cisweave.lineage.dmr import Comparison, compare
from cisweave.lineage.options import DmrOptions
from cisweave.lineage.sets import branch_sets, cell_type_sets

app = Tool("lineage")

Allc = Annotated[Path, Argument(help="ALLC file of a pseudobulk or a bulk sample.")]
Name = Annotated[str, Option(help="Name of the sample; by default, its file's.")]
AllowUntested = Annotated[bool, Option(help="Give an empty result, not an error, if no site is covered in both.")]


@app.verb
def tree(
    embedding: Annotated[Path, Argument(help="embedding.h5mu, from `cells cluster`.")],
    cells: Annotated[Path, Argument(help="Table with the columns cell and cluster.")],
    *,
    out: OutFolder,
) -> None:
    """Join cell types into tree.newick, and list each node's cells in nodes.json."""
    from cisweave.io.h5mu import read_embedding
    from cisweave.lineage.tree import describe_nodes, ward_tree

    table, embedded = read_sheet(cells, ["cell"], key="cell"), read_embedding(embedding)
    with blaming(cells):
        table = table[labels_in(table, "cluster") != ""]
    for line, cell in table["cell"][~table["cell"].isin(embedded.obs_names)].items():
        raise InputError(f"the cell {cell!r} is not in {embedding.name}", "List only embedded cells", cells, line)
    root = ward_tree(embedded[table["cell"].to_numpy()].obsm["X_pca"], table["cluster"].tolist())
    write_newick(root, out / "tree.newick")
    write_text(json.dumps(describe_nodes(root, table.set_index("cell")["cluster"]), indent=1), out / "nodes.json")


@app.verb
def dmr(
    a: Allc,
    b: Allc,
    *,
    name_a: Name = "",
    name_b: Name = "",
    node: Annotated[str, Option(help="The node whose daughters these are.")] = "",
    build: Build = "",
    allow_untested: AllowUntested = False,
    out: OutFolder,
    options: DmrOptions,
) -> None:
    """Find the sites and regions whose mCG differs between two samples."""
    names = name_a or bare_name(a), name_b or bare_name(b)
    names = names if names[0] != names[1] else ("a", "b")
    with blaming(a, b):
        found = compare(read_allc(a, CG), read_allc(b, CG), options)
    _save(found, names, out, allow_untested=allow_untested)
    write_region_sets(
        branch_sets(found.dmrs, *names, node=node, build=build),
        _manifest(out, f"branches_of_{node}" if node else "branches"),
    )


@app.verb
def specific(
    cell_type: Allc,
    everything: Annotated[Path, Argument(help="ALLC file of all cell types pooled, this one among them.")],
    *,
    name: Name = "",
    build: Build = "",
    allow_untested: AllowUntested = False,
    out: OutFolder,
    options: DmrOptions,
) -> None:
    """Find where one cell type is hypo- or hypermethylated against all the others."""
    name = name or bare_name(cell_type)
    with blaming(cell_type, everything):
        found = compare(read_allc(cell_type, CG), read_allc(everything, CG), options, b_includes_a=True)
    _save(found, (name, "others"), out, allow_untested=allow_untested)
    write_region_sets(cell_type_sets(found.dmrs, name, build=build), _manifest(out, f"cell_type_{name}"))


def _save(found: Comparison, names: tuple[str, str], out: Path, *, allow_untested: bool) -> None:
    if not (found.tested or allow_untested):
        problem = f"{names[0]!r} and {names[1]!r} cover no CG site in common"
        raise InputError(problem, "Give deeper samples, or larger groups of cells")
    samples = dict(zip("ab", names, strict=True))
    hypo = found.dmrs["hypo"].map(samples)
    summary = {"tested_sites": found.tested, "differential_sites": len(found.sites), "dmrs": len(found.dmrs)}
    write_table(found.sites, out / "sites.tsv.gz")
    write_table(found.dmrs.assign(hypo=hypo, **samples), out / "dmrs.tsv")
    write_bed(found.dmrs.assign(name=hypo.map(file_stem)), out / "dmrs.bed")
    write_table(pd.DataFrame([samples | summary]), out / "summary.tsv")
    say(f"{found.tested} sites tested, {len(found.sites)} differential, in {len(found.dmrs)} DMRs")


def _manifest(out: Path, name: str) -> Path:
    return out / "region_sets" / f"{file_stem(name)}.tsv"
