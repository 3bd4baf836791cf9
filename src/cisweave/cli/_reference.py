"""cisweave topics: the verbs that join two studies."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import pandas as pd
from anndata import AnnData
from typer import Argument, Option

from cisweave.cli._interpret import Matrix, Model
from cisweave.cli.tool import Build, Out, OutFolder, blaming, say, spare
from cisweave.core.intervals import with_coordinates
from cisweave.io.chain import read_chain
from cisweave.io.h5ad import cell_table, read_h5ad, read_model, write_h5ad
from cisweave.io.region_sets import read_region_sets, write_region_sets
from cisweave.io.tables import write_table
from cisweave.topics.options import LiftOptions, RegionOptions

Reference = Annotated[Path, Option(help="The model that was fitted before.")]
Chain = Annotated[Path | None, Option(help="Chain file from the reference's genome to this one.")]


def project(matrix: Matrix, *, reference: Reference, chain: Chain = None, out: OutFolder, options: LiftOptions) -> None:
    """Give new cells the topics of a fitted model and, if it is clustered, its clusters and places on its map."""
    from cisweave.topics.reference import project as project_cells

    spare([matrix, reference], out / "projected.h5ad")
    fitted = read_model(reference, "topic_counts")
    with blaming(matrix, reference):
        projected = project_cells(read_h5ad(matrix), fitted, _places(fitted, chain, options))
    write_table(cell_table(projected), out / "projected.tsv")
    write_h5ad(projected, out / "projected.h5ad", options)


def compare(
    model: Model, *, reference: Reference, chain: Chain = None, out: Out, options: RegionOptions, lifting: LiftOptions
) -> None:
    """Score another study's topics in these, across builds or species too."""
    from cisweave.topics.reference import compare_topics
    from cisweave.topics.regions import binarise

    ours, theirs = read_model(model), read_model(reference)
    with blaming(model, reference):
        places = _places(theirs, chain, lifting)
        write_table(compare_topics(ours, binarise(ours, options), theirs, binarise(theirs, options), places), out)


def lift(
    sets: Annotated[Path, Argument(help="A BED file, or a manifest of region sets (.tsv).")],
    *,
    chain: Annotated[Path, Option(help="Chain file from the regions' genome to the new one.")],
    build: Build = "",
    out: OutFolder,
    options: LiftOptions,
) -> None:
    """Carry region sets over to another build or species, as BED files beside lifted.tsv."""
    from cisweave.core.lift import Lifter

    lifter, lifted = Lifter(read_chain(chain), options.min_lifted), []
    for each in read_region_sets(sets):
        spare([sets, sets.with_name(f"{each.stem}.bed")], out / f"{each.stem}.bed")
        with blaming(sets, chain):
            lifted.append(replace(each, regions=lifter.lift(each.regions), build=build))
        say(f"{each.name}: {len(lifted[-1].regions)} of {len(each.regions)} regions lifted")
    write_region_sets(lifted, out / "lifted.tsv")


def _places(reference: AnnData, chain: Path | None, options: LiftOptions) -> pd.DataFrame:
    from cisweave.core.lift import Lifter

    regions = with_coordinates(reference.var)
    return Lifter(read_chain(chain), options.min_lifted).lift(regions) if chain else regions


VERBS = project, compare, lift
