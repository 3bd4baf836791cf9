"""cisweave reads."""

from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated

from typer import Argument, Option

from cisweave.cli.tool import Out, OutFolder, Tool, blaming, spare
from cisweave.core.cytosines import Methylome
from cisweave.core.errors import InputError
from cisweave.io.files import bare_name
from cisweave.io.tables import write_table
from cisweave.reads.options import BamOptions

app = Tool("reads")


@app.verb
def fragments(
    bams: Annotated[list[Path], Argument(help="One sample's BAM files, in any order of reads.")],
    *,
    per_cell: Annotated[bool, Option(help="Each file is one cell, named after it.")] = False,
    cell: Annotated[list[str] | None, Option(help="Each file is one cell, of this name.")] = None,
    mapping: Annotated[Path | None, Option(help="Table to write each barcode's mapping rates to.")] = None,
    out: Out,
    options: BamOptions,
) -> None:
    """Turn ATAC reads into a sorted fragments file, without duplicates."""
    from cisweave.io.bam import read_alignments
    from cisweave.io.fragments_writer import fragments_writer
    from cisweave.reads.fragments import FragmentMaker

    names = cell or [path.stem * per_cell for path in bams]
    if (cell or per_cell) and not len(set(names)) == len(names) == len(bams):
        raise InputError(f"{len(bams)} files have {len(set(names))} distinct names", "Give --cell once for each")
    with fragments_writer(out) as write, TemporaryFile(dir=out.parent) as scratch:
        maker = FragmentMaker(options, scratch)
        for name, path in zip(names, bams, strict=True):
            with blaming(path):
                maker.add(read_alignments(path), name)
        for piece in maker.fragments():
            write(piece)
    if mapping:
        write_table(maker.mapping(), mapping)


@app.verb
def bismark(
    files: Annotated[list[Path], Argument(help="A coverage file or cytosine report for each cell.")],
    *,
    gpc: Annotated[list[Path] | None, Option(help="NOMe's GpC file of each cell, in the same order.")] = None,
    genome: Annotated[Path | None, Option(help="FASTA file to look up the contexts and strands in.")] = None,
    nome: Annotated[bool, Option(help="Give contexts their upstream base, as with --gpc.")] = False,
    stem: Annotated[list[str] | None, Option(help="Name of each cell's ALLC file; by default, its own file's.")] = None,
    out: OutFolder,
) -> None:
    """Turn Bismark's calls into an ALLC file for each cell."""
    from cisweave.io.allc import read_allc
    from cisweave.io.allc_writer import write_allc
    from cisweave.io.fasta import read_fasta
    from cisweave.reads.bismark import in_genome, with_gpc

    stems = stem or [bare_name(path) for path in files]
    if not len(set(stems)) == len(stems) == len(files) == len(gpc or files):
        raise InputError(
            f"{len(files)} files do not have a name and a GpC file each", "Give --stem and --gpc once for each"
        )
    if nome and not (gpc or genome):
        raise InputError("Bismark's calls have no upstream base, so GpC cannot be told", "Give --gpc or --genome")
    codes = dict(read_fasta(genome)) if genome else {}
    sizes = {name: len(each) for name, each in codes.items()}
    for number, (name, path) in enumerate(zip(stems, files, strict=True)):
        spare([path], target := out / f"{name}.allc.tsv.gz")
        calls: Methylome = read_allc(path, sizes=sizes, cpg_only=not genome)
        if gpc:
            calls = with_gpc(calls, read_allc(gpc[number], sizes=sizes, cpg_only=False))
        with blaming(path):
            write_allc(in_genome(calls, codes, nome=nome or bool(gpc)) if genome else calls, target, index=False)
