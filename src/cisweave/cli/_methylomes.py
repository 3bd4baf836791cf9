"""cisweave matrix: the verbs for methylomes."""

from pathlib import Path
from typing import Annotated

from anndata import AnnData
from typer import Argument, Option

from cisweave.cli.tool import Blacklist, Out, OutFolder, blaming, say
from cisweave.core.errors import InputError
from cisweave.core.intervals import touch
from cisweave.io.bed import read_bed, read_blacklist, read_chrom_sizes, require_within, write_bed
from cisweave.io.files import bare_name
from cisweave.io.h5ad import write_h5ad
from cisweave.io.tables import read_sheet
from cisweave.matrix.options import MethylomeOptions, VmrOptions

#: Columns of a sheet that name files, and are not carried into the cell tables.
FILE_COLUMNS = ["allc", "bam", "bismark", "fragments", "gpc"]

Cells = Annotated[list[Path], Argument(help="An ALLC file, or Bismark's CpG calls, for each cell.")]
Sizes = Annotated[Path, Option(help="Chromosome names and lengths, such as a FASTA index.")]
_POOLED = Option(help="ALLC file of all cells, from `groups pool`.")


def allc(
    files: Cells,
    *,
    chrom_sizes: Sizes,
    genes: Annotated[Path | None, Option(help="GTF or BED file of gene bodies.")] = None,
    regions: Annotated[Path | None, Option(help="BED file to give beta values in; by default, the bins.")] = None,
    vmrs: Annotated[Path | None, Option(help="BED file to give residuals in, from `matrix vmrs`.")] = None,
    pooled: Annotated[Path | None, _POOLED] = None,
    blacklist: Blacklist = None,
    cell: Annotated[list[str] | None, Option(help="Name of each file's cell; by default, the file's.")] = None,
    untreated: Annotated[list[str] | None, Option(help="With --nome, a cell that had no such treatment.")] = None,
    out: OutFolder,
    options: MethylomeOptions,
    smoothing: VmrOptions,
) -> None:
    """Count methylation calls into counts.h5mu, and for topics nome.h5ad and beta.h5ad."""
    from cisweave.core.cytosines import CG
    from cisweave.io.allc import read_allc, read_pieces
    from cisweave.io.genes import read_genes
    from cisweave.io.h5mu import write_counts
    from cisweave.matrix.methylome import count_methylomes
    from cisweave.matrix.vmrs import Residuals, SmoothedMean

    names, sizes = cell or [bare_name(path) for path in files], read_chrom_sizes(chrom_sizes)
    if not len(set(names)) == len(names) == len(files):
        raise InputError(f"{len(files)} files have {len(set(names))} distinct names", "Give --cell once for each")
    if bool(vmrs) != bool(pooled):
        raise InputError("--vmrs and --pooled go together", "Give both, or neither")
    bodies = chosen = residuals = None
    if regions:
        require_within(chosen := read_bed(regions), sizes, regions)
    if genes:
        require_within(bodies := read_genes(genes), sizes, genes)
    if vmrs and pooled and len(variable := read_bed(vmrs)):
        require_within(variable, sizes, vmrs)
        residuals = Residuals(variable, SmoothedMean(read_allc(pooled, CG, sizes), smoothing))
    cells = {name: read_pieces(path, sizes) for name, path in zip(names, files, strict=True)}
    counts = count_methylomes(cells, sizes, bodies, options, chosen, untreated=untreated or (), residuals=residuals)
    for name in counts.keys() & {"nome", "beta"}:
        write_h5ad(outside(counts[name], blacklist), out / f"{name}.h5ad", options)
    write_counts({name: each for name, each in counts.items() if name != "beta"}, out / "counts.h5mu", options)


def scan(files: Cells, *, pooled: Annotated[Path, _POOLED], chrom_sizes: Sizes, out: Out, options: VmrOptions) -> None:
    """Sum some cells' residuals in sliding windows, for `matrix vmrs`."""
    from cisweave.core.cytosines import CG
    from cisweave.io.allc import read_allc
    from cisweave.io.windows import write_windows
    from cisweave.matrix import vmrs

    sizes = read_chrom_sizes(chrom_sizes)
    mean = vmrs.SmoothedMean(read_allc(pooled, CG, sizes), options)
    write_windows(vmrs.scan((read_allc(path, CG, sizes) for path in files), mean, sizes, options), out)


def vmrs(
    scans: Annotated[list[Path], Argument(help="What `matrix scan` wrote, for all the cells.")],
    *,
    chrom_sizes: Sizes,
    out: Out,
    options: VmrOptions,
) -> None:
    """Write the variably methylated regions as BED."""
    from cisweave.io.windows import sum_windows
    from cisweave.matrix.vmrs import variable_regions

    sizes = read_chrom_sizes(chrom_sizes)
    write_bed(found := variable_regions(sum_windows(scans, sizes), sizes, options), out)
    say(f"{len(found)} variably methylated regions")


def gather(
    parts: Annotated[list[Path], Argument(help="cisweave's .h5mu files of counts, or ALLCools' MCDS.")],
    *,
    rna: Annotated[list[Path] | None, Option(help="RNA counts: 10x, h5ad, or featureCounts' table.")] = None,
    genes: Annotated[Path | None, Option(help="GTF file, to name the genes that have only an id.")] = None,
    sheet: Annotated[Path | None, Option(help="Sheet of the cells to keep, whose columns are added.")] = None,
    bin_size: Annotated[int, Option(help="Width of an MCDS's bins.")] = MethylomeOptions().bin_size,
    out: Out,
) -> None:
    """Stack the counts of batches or studies, and add their RNA, in one MuData file."""
    from cisweave.io.genes import read_genes
    from cisweave.io.h5mu import open_counts, write_counts
    from cisweave.io.mcds import open_mcds
    from cisweave.io.rna import read_rna
    from cisweave.matrix.gather import gather_counts, name_genes

    cells = read_sheet(sheet, ["cell"], key="cell").drop(columns=FILE_COLUMNS, errors="ignore") if sheet else None
    opened = (open_counts(path) if path.suffix == ".h5mu" else open_mcds(path, bin_size) for path in parts)
    with blaming(sheet or parts[0]):
        counts = gather_counts(opened, map(read_rna, rna or []), cells)
    if genes:
        name_genes(counts, read_genes(genes))
    write_counts(counts, out)
    say(", ".join(f"{name} of {len(each.obs)} cells" for name, each in counts.items()))


def outside(counts: AnnData, blacklist: Path | None) -> AnnData:
    """Leave out the regions that touch a blacklist."""
    is_listed = touch(counts.var, read_blacklist(blacklist, counts.var["chrom"].unique()))
    return counts[:, ~is_listed].copy() if is_listed.any() else counts
