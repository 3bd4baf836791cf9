"""cisweave topics: the verbs that make a model."""

import time
from datetime import timedelta
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cisweave.cli import _interpret, _reference
from cisweave.cli._interpret import Assay, Matrix, Model
from cisweave.cli.tool import Out, OutFolder, Seed, Tool, blaming, say, spare
from cisweave.core.options import GraphOptions
from cisweave.io.checkpoints import read_checkpoint, write_checkpoint
from cisweave.io.h5ad import cell_table, read_h5ad, read_model, write_h5ad
from cisweave.io.tables import write_table
from cisweave.topics.model import topic_names
from cisweave.topics.options import CellOptions, CheckpointOptions, SamplerOptions, SelectionOptions

app = Tool("topics")

_SECONDS_BETWEEN_NEWS = 30


@app.verb
def fit(
    matrix: Matrix,
    *,
    topics: Annotated[int, Option(help="Number of topics.")],
    seed: Seed = 1,
    checkpoint: Annotated[Path | None, Option(help="Where a long fit is saved; by default, beside --out.")] = None,
    pause: Annotated[bool, Option(help="Stop at a checkpoint, once a quarter of the sweeps are done.")] = False,
    out: Out,
    options: SamplerOptions,
    saving: CheckpointOptions,
) -> None:
    """Fit one model by collapsed Gibbs sampling, on one thread. Run it again to go on from a checkpoint."""
    from cisweave.topics.fit import Fit

    saved, total = checkpoint or out.with_name(f"{out.name}.checkpoint"), options.iterations
    with blaming(matrix):
        chain = Fit(read_h5ad(matrix), topics, options, seed=seed)
    if saved.exists():
        with blaming(saved):
            chain.restore(read_checkpoint(saved))
        say(f"going on from sweep {chain.sweeps}")
    first, began = chain.sweeps, time.monotonic()
    told = kept = began
    while chain.sweeps < total:
        chain.sweep()
        now, done, left = time.monotonic(), chain.sweeps - first, total - chain.sweeps
        if now - told >= _SECONDS_BETWEEN_NEWS:
            told = now
            say(f"sweep {chain.sweeps} of {total}; about {timedelta(seconds=round((now - began) / done * left))} left")
        if left and now - kept >= 60 * saving.checkpoint_minutes and (4 * done >= total or not pause):
            write_checkpoint(chain.state(), saved)
            if pause:
                return say(f"paused at sweep {chain.sweeps} of {total}")
            kept = time.monotonic()
    write_h5ad(chain.model(), out, options, seed=seed)
    return saved.unlink(missing_ok=True)


@app.verb
def select(
    models: Annotated[list[Path], Argument(help="Models of one matrix, from `topics fit`.")],
    *,
    out: OutFolder,
    options: SelectionOptions,
) -> None:
    """Compare models, and write the best as chosen.h5ad, with an embedding of the cells by them all."""
    from cisweave.topics.select import compare_models, finish_model, traces

    spare(models, out / "chosen.h5ad")
    fits = [read_model(path, "topic_counts") for path in models]
    with blaming(*models):
        table = compare_models(fits, options.plateau)
        best = table["selected"].idxmax()
        write_h5ad(finish_model(fits[best], fits), out / "chosen.h5ad", options)
    write_table(table, out / "model_selection.tsv")
    write_table(traces(fits), out / "likelihood_traces.tsv")
    say(f"chose {table['topics'][best]} topics. {table['note'][best]}".strip())


@app.verb
def cluster(
    chosen: Model, *, assay: Assay = "atac", seed: Seed = 1, out: OutFolder, options: CellOptions, graph: GraphOptions
) -> None:
    """Cluster and map a model's cells, score doublets, and test the topics against every label."""
    from cisweave.topics.cells import cluster_cells, label_tests

    spare([chosen], out / "model.h5ad")
    model = read_model(chosen)
    with blaming(chosen):
        cluster_cells(model, options, graph, seed=seed)
    write_table(cell_table(model), out / "clusters.tsv")
    write_table(label_tests(model, topic_names(model, assay)), out / "topic_labels.tsv")
    write_h5ad(model, out / "model.h5ad", options, graph)
    say(f"found {model.obs['cluster'].nunique()} clusters")


for verb in (*_interpret.VERBS, *_reference.VERBS):
    app.verb(verb)
