"""cisweave reads."""

from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated

from typer import Argument, Option

from cisweave.cli.tool import Out, Tool, blaming
from cisweave.core.errors import InputError
from cisweave.io.bam import read_alignments
from cisweave.io.fragments_writer import fragments_writer
from cisweave.io.tables import write_table
from cisweave.reads.fragments import FragmentMaker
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
