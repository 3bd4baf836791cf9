"""cisweave cells."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from cisweave.cells.cluster import cluster_methylomes
from cisweave.cells.options import EmbeddingOptions
from cisweave.cli.tool import OutFolder, Seed, Tool, blaming, say
from cisweave.core.options import GraphOptions
from cisweave.io.h5ad import cell_table, read_h5ad, write_h5ad
from cisweave.io.tables import write_table

app = Tool("cells")


@app.verb
def cluster(
    bins: Annotated[Path, Argument(help="bins.h5ad, from `matrix allc`.")],
    *,
    seed: Seed = 1,
    out: OutFolder,
    options: EmbeddingOptions,
    graph: GraphOptions,
) -> None:
    """Embed methylomes, and label them with Leiden clusters or your own types."""
    counts = read_h5ad(bins)
    with blaming(bins):
        cells = cluster_methylomes(counts, options, graph, seed=seed)
    left_out = cell_table(counts)[~counts.obs_names.isin(cells.obs_names)]
    write_table(cell_table(cells), out / "clusters.tsv")
    write_table(left_out.assign(reason="no label" if options.labels else "too few calls"), out / "left_out.tsv")
    write_h5ad(cells, out / "embedding.h5ad", options, graph, seed=seed)
    say(f"{cells.obs['cluster'].nunique()} types among {cells.n_obs} cells; {len(left_out)} cells left out")
