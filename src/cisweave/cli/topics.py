"""cisweave topics."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cisweave.cli.tool import Build, Out, OutFolder, Seed, Tool, blaming, say
from cisweave.core.errors import InputError
from cisweave.core.intervals import with_coordinates
from cisweave.core.options import GraphOptions
from cisweave.io.h5ad import cell_table, read_h5ad, write_h5ad
from cisweave.io.region_sets import write_region_sets
from cisweave.io.tables import write_table
from cisweave.topics.options import SamplerOptions, SelectionOptions

app = Tool("topics")


@app.verb
def fit(
    matrix: Annotated[Path, Argument(help="Cells x regions, as h5ad.")],
    *,
    topics: Annotated[int, Option(help="Number of topics.")],
    seed: Seed = 1,
    out: Out,
    options: SamplerOptions,
) -> None:
    """Fit one model by collapsed Gibbs sampling. An exact chain runs on one thread."""
    from cisweave.topics.fit import fit_topics

    with blaming(matrix):
        write_h5ad(fit_topics(read_h5ad(matrix), topics, options, seed=seed), out, options, seed=seed)


@app.verb
def select(
    models: Annotated[list[Path], Argument(help="Models of one matrix, from `topics fit`.")],
    *,
    assay: Annotated[str, Option(help="First word of the region sets' names.")] = "atac",
    build: Build = "",
    seed: Seed = 1,
    out: OutFolder,
    options: SelectionOptions,
    graph: GraphOptions,
) -> None:
    """Choose a model, cluster its cells, and turn its topics into region sets."""
    from cisweave.topics.regions import score_regions, topic_region_sets
    from cisweave.topics.select import cluster_cells, compare_models

    if any(path.resolve() == (out / "model.h5ad").resolve() for path in models):
        raise InputError("would be overwritten", "Give --out another folder", out / "model.h5ad")
    with blaming(*models):
        table = compare_models(map(read_h5ad, models), options.plateau)
        model = read_h5ad(models[table["selected"].idxmax()])
        model.var = with_coordinates(model.var)
    cluster_cells(model, graph, seed=seed)
    score_regions(model)
    sets = topic_region_sets(model, options.gamma_quantile, assay=assay, build=build)
    write_table(table, out / "model_selection.tsv")
    write_table(cell_table(model), out / "clusters.tsv")
    write_region_sets(sets, out / "region_sets" / f"{assay}_topics.tsv")
    write_h5ad(model, out / "model.h5ad", options, graph)
    say(f"chose {len(sets)} topics; found {model.obs['cluster'].nunique()} clusters")
