"""cisweave matrix."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cisweave.cli._methylomes import FILE_COLUMNS, allc, gather, outside, scan, vmrs
from cisweave.cli.tool import Blacklist, Out, Tool, blaming, say
from cisweave.core.errors import InputError
from cisweave.core.intervals import tile, touch
from cisweave.io.bed import read_bed, read_blacklist, read_chrom_sizes
from cisweave.io.h5ad import read_h5ad, write_h5ad
from cisweave.io.tables import read_sheet, write_table
from cisweave.matrix.options import BinOptions, FragmentOptions, ImportOptions

app = Tool("matrix")

app.verb(allc)
app.verb(scan)
app.verb(vmrs)
app.verb(gather)


@app.verb
def atac(
    *,
    fragments: Annotated[list[Path], Option(help="10x fragments file; give it again for more of the same sample.")],
    regions: Annotated[Path | None, Option(help="BED file of the peaks; without it, bins are counted.")] = None,
    chrom_sizes: Annotated[Path | None, Option(help="Chromosome names and lengths.")] = None,
    blacklist: Blacklist = None,
    tss: Annotated[Path | None, Option(help="Genes as GTF, or their start sites as BED.")] = None,
    cells: Annotated[Path | None, Option(help="The barcodes that are cells, as a list or a sheet.")] = None,
    mapping: Annotated[list[Path] | None, Option(help="Mapping rates, from `reads fragments`.")] = None,
    sample: Annotated[str, Option(help="Name of the sample; cells are then named SAMPLE:BARCODE.")] = "",
    qc: Annotated[Path | None, Option(help="Folder for the barcodes, cut-offs, sizes and TSS profile.")] = None,
    out: Out,
    options: FragmentOptions,
    bins: BinOptions,
) -> None:
    """Count one sample's fragments into cells x regions, with each cell's quality."""
    from cisweave.io.barcodes import read_cells_of, read_mapping
    from cisweave.io.fragments import read_fragments
    from cisweave.io.genes import read_start_sites
    from cisweave.matrix.atac import count_fragments
    from cisweave.matrix.calling import call_cells, require_same_genome

    sizes = read_chrom_sizes(chrom_sizes) if chrom_sizes else {}
    if not (regions or sizes):
        raise InputError("there is nothing to count in", "Give --regions, or --chrom-sizes for bins")
    features = read_bed(regions) if regions else tile(sizes, bins.bin_size)
    features = features[~touch(features, read_blacklist(blacklist, features["chrom"].unique()))]
    listed = read_cells_of(sample, cells)["barcode"].tolist() if cells else None
    with blaming(fragments[0]):
        counted = count_fragments(read_fragments(*fragments, sizes=sizes), features, tss and read_start_sites(tss))
        require_same_genome(counted, options)
        barcodes = counted.quality.table().drop(columns=[] if regions else ["in_peaks"])
        barcodes = barcodes.join(read_mapping(mapping), "barcode") if mapping else barcodes
        reasons, cutoffs = call_cells(barcodes, options, listed)
    for name in cutoffs["cutoff"][cutoffs["source"] == "not measured"]:
        say(f"{name} has no effect, since these inputs do not give that measure")
    counts = counted.matrix(barcodes[reasons == ""].sort_values("barcode"))
    if sample:
        counts.obs.insert(0, "sample", sample)
        counts.obs_names = f"{sample}:" + counts.obs_names
    write_h5ad(counts, out, options)
    if qc:
        shown = barcodes.assign(failed=reasons)[barcodes["fragments"] >= counts.obs["fragments"].min() / 10]
        write_table(shown.sort_values("fragments", ascending=False, kind="stable"), qc / "barcodes.tsv")
        write_table(cutoffs, qc / "cutoffs.tsv")
        write_table(counted.quality.sizes(), qc / "fragment_sizes.tsv")
        if tss:
            write_table(counted.quality.profile(), qc / "tss_profile.tsv")
    say(f"{counts.n_obs} of {len(barcodes if listed is None else listed)} barcodes are cells; {counts.n_vars} regions")


@app.verb
def import_(
    matrix: Annotated[Path, Argument(help="Matrix Market, 10x's .h5, or .h5ad.")],
    *,
    regions: Annotated[Path | None, Option(help="Matrix Market's rows: BED, or 10x's features.tsv.")] = None,
    cells: Annotated[Path | None, Option(help="Barcodes, or a table with a row for each cell.")] = None,
    blacklist: Blacklist = None,
    out: Out,
    options: ImportOptions,
) -> None:
    """Convert an existing matrix to cells x regions."""
    from cisweave.io.matrices import read_matrix

    with blaming(matrix):
        counts = read_matrix(matrix, regions, cells, beta=options.beta_values)
    write_h5ad(outside(counts, blacklist), out)


@app.verb
def join(
    parts: Annotated[list[Path], Argument(help="Matrices of the same features.")],
    *,
    sheet: Annotated[Path | None, Option(help="Sheet of cells or samples, whose columns are added.")] = None,
    cells: Annotated[Path | None, Option(help="Sheet of barcodes, whose columns are added.")] = None,
    out: Out,
) -> None:
    """Stack the matrices of samples or batches."""
    from cisweave.io.barcodes import read_barcodes
    from cisweave.matrix.join import join_cells

    sheets = [read_sheet(sheet).drop(columns=FILE_COLUMNS, errors="ignore")] if sheet else []
    write_h5ad(join_cells([read_h5ad(path) for path in parts], *sheets, *[read_barcodes(cells)] if cells else []), out)
