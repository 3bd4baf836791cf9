"""cisweave matrix."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cisweave.cli.tool import Out, OutFolder, Tool, blaming, say
from cisweave.core.errors import InputError
from cisweave.io.bed import read_bed, read_chrom_sizes, require_within
from cisweave.io.files import bare_name
from cisweave.io.h5ad import read_h5ad, write_h5ad
from cisweave.io.tables import read_sheet
from cisweave.matrix.options import FragmentOptions, MethylomeOptions

app = Tool("matrix")

Regions = Annotated[Path, Option(help="BED file of the regions.")]


@app.verb
def atac(
    *,
    fragments: Annotated[Path, Option(help="10x fragments file.")],
    regions: Regions,
    out: Out,
    sample: Annotated[str, Option(help="Name of the sample; cells are then named SAMPLE:BARCODE.")] = "",
    options: FragmentOptions,
) -> None:
    """Count one sample's fragments into cells x regions."""
    from cisweave.io.fragments import read_fragments
    from cisweave.matrix.atac import count_fragments

    with blaming(fragments, regions):
        counts = count_fragments(read_fragments(fragments), read_bed(regions), options)
    if sample:
        counts.obs.insert(0, "sample", sample)
        counts.obs_names = f"{sample}:" + counts.obs_names
    write_h5ad(counts, out, options)
    say(f"{counts.n_obs} cells x {counts.n_vars} regions; the shallowest cell has {counts.X.sum(1).min()} counts")


@app.verb
def import_(
    matrix: Annotated[Path, Argument(help="Counts in Matrix Market format.")],
    *,
    regions: Regions,
    cells: Annotated[Path | None, Option(help="Barcodes, or a table with a row for each cell.")] = None,
    out: Out,
) -> None:
    """Convert an existing matrix to cells x regions."""
    from cisweave.io.matrix_market import read_matrix

    write_h5ad(read_matrix(matrix, regions, cells), out)


@app.verb
def allc(
    files: Annotated[list[Path], Argument(help="An ALLC file for each cell.")],
    *,
    chrom_sizes: Annotated[Path, Option(help="Chromosome names and lengths, such as a FASTA index.")],
    genes: Annotated[Path | None, Option(help="GTF or BED file of gene bodies.")] = None,
    cell: Annotated[list[str] | None, Option(help="Name of each file's cell; by default, the file's.")] = None,
    out: OutFolder,
    options: MethylomeOptions,
) -> None:
    """Count methylation calls into bins.h5ad, genes.h5ad and, for NOMe, nome.h5ad."""
    from cisweave.io.allc import read_pieces
    from cisweave.io.genes import read_genes
    from cisweave.matrix.methylome import count_methylomes

    names, sizes = cell or [bare_name(path) for path in files], read_chrom_sizes(chrom_sizes)
    if not len(set(names)) == len(names) == len(files):
        raise InputError(f"{len(files)} files have {len(set(names))} distinct names", "Give --cell once for each")
    bodies = None
    if genes:
        require_within(bodies := read_genes(genes), sizes, genes)
    cells = {name: read_pieces(path, sizes) for name, path in zip(names, files, strict=True)}
    for name, counts in count_methylomes(cells, sizes, bodies, options).items():
        write_h5ad(counts, out / f"{name}.h5ad", options)


@app.verb
def join(
    parts: Annotated[list[Path], Argument(help="Matrices of the same features.")],
    *,
    sheet: Annotated[Path | None, Option(help="Sheet of cells or samples, whose columns are added.")] = None,
    out: Out,
) -> None:
    """Stack the matrices of samples or batches."""
    from cisweave.matrix.join import join_cells

    described = read_sheet(sheet).drop(columns=["allc", "fragments"], errors="ignore") if sheet else None
    write_h5ad(join_cells([read_h5ad(path) for path in parts], described), out)
