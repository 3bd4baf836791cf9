"""cisweave groups."""

import json
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import pandas as pd
from typer import Argument, Option

from cisweave.cli._pseudobulks import Pseudobulk, Sizes, TypeName, levels, pool
from cisweave.cli.tool import Blacklist, Build, Out, OutFolder, Tool, blaming, say
from cisweave.core.cytosines import GCY
from cisweave.core.intervals import COLUMNS, touch
from cisweave.core.labels import labels_in
from cisweave.core.names import file_stem
from cisweave.core.region_set import RegionSet
from cisweave.groups.options import ConsensusOptions, GmcyOptions, PeakOptions, TrackOptions
from cisweave.io.allc import read_allc
from cisweave.io.bed import read_blacklist, read_chrom_sizes, write_bed
from cisweave.io.files import write_text
from cisweave.io.region_sets import write_region_sets
from cisweave.io.tables import write_table

app = Tool("groups")

FragmentFiles = Annotated[list[Path], Argument(help="Fragments files.")]
Cells = Annotated[int | None, Option(min=1, help="The type's number of cells, recorded with its region set.")]

app.verb(pool)
app.verb(levels)


@app.verb
def split(
    files: FragmentFiles,
    *,
    cells: Annotated[Path, Option(help="Table with the columns barcode and cluster, and sample if several.")],
    sample: Annotated[str, Option(help="Name of the files' sample.")] = "",
    out: OutFolder,
) -> None:
    """Write one sample's fragments as a file for each cluster, with each file's cluster and cells in types.json."""
    from cisweave.groups.fragments import split as split_fragments
    from cisweave.io.barcodes import read_cells_of
    from cisweave.io.fragments import read_fragments
    from cisweave.io.fragments_writer import fragments_writer

    sheet = read_cells_of(sample, cells)
    with blaming(cells):
        groups = {
            barcode: name for barcode, name in zip(sheet["barcode"], labels_in(sheet, "cluster"), strict=True) if name
        }
    stems = {name: file_stem(name) for name in sorted(set(groups.values()))}
    with ExitStack() as stack, blaming(files[0], cells):
        writers = {name: stack.enter_context(fragments_writer(out / f"{stem}.tsv.gz")) for name, stem in stems.items()}
        for name, piece in split_fragments(read_fragments(*files, chunk_size=1 << 25), groups):
            writers[name](piece)
    sizes = Counter(groups.values())
    types = [{"name": name, "stem": stem, "cells": sizes[name]} for name, stem in stems.items()]
    write_text(json.dumps(types), out / "types.json")


@app.verb
def peaks(
    files: FragmentFiles,
    *,
    name: TypeName,
    cells: Cells = None,
    chrom_sizes: Sizes,
    blacklist: Blacklist = None,
    build: Build = "",
    out: OutFolder,
    options: PeakOptions,
) -> None:
    """Call one cell type's peaks with MACS3, as narrowPeak and as a region set."""
    from cisweave.groups.peaks import call_peaks
    from cisweave.io.fragments import read_fragments

    sizes = read_chrom_sizes(chrom_sizes)
    with blaming(files[0]):
        called = call_peaks(read_fragments(*files, sizes=sizes), sizes, options)
    _save_peaks(called[~touch(called, read_blacklist(blacklist, sizes))], "atac", name, cells, build, out)


@app.verb
def open_(
    pseudobulk: Pseudobulk,
    *,
    name: TypeName,
    cells: Cells = None,
    chrom_sizes: Sizes,
    blacklist: Blacklist = None,
    build: Build = "",
    out: OutFolder,
    options: GmcyOptions,
) -> None:
    """Call a NOMe cell type's open chromatin from its GmCY sites with MACS3, as narrowPeak and as a region set."""
    from cisweave.groups.peaks import call_open_chromatin

    sizes = read_chrom_sizes(chrom_sizes)
    with blaming(pseudobulk):
        called = call_open_chromatin(read_allc(pseudobulk, GCY, sizes), sizes, options)
    _save_peaks(called[~touch(called, read_blacklist(blacklist, sizes))], "nome", name, cells, build, out)


@app.verb
def consensus(
    files: Annotated[list[Path], Argument(help="A narrowPeak file for each cell type.")],
    *,
    chrom_sizes: Sizes,
    blacklist: Blacklist = None,
    out: Out,
    options: ConsensusOptions,
) -> None:
    """Merge the peaks of cell types into one BED file, of equal widths and no overlaps."""
    from cisweave.groups.consensus import consensus_peaks
    from cisweave.io.narrow_peak import read_narrow_peak

    sizes = read_chrom_sizes(chrom_sizes)
    merged = consensus_peaks(map(read_narrow_peak, files), sizes, options.peak_width)
    write_bed(merged[~touch(merged, read_blacklist(blacklist, sizes))], out)


@app.verb
def track(files: FragmentFiles, *, chrom_sizes: Sizes, out: Out, options: TrackOptions) -> None:
    """Write the coverage of fragments, per million, as bigWig."""
    from cisweave.groups.fragments import coverage
    from cisweave.io.bigwig import write_bigwig
    from cisweave.io.fragments import read_fragments

    sizes = read_chrom_sizes(chrom_sizes)
    with blaming(files[0]):
        write_bigwig(coverage(read_fragments(*files, sizes=sizes), sizes, options.track_step), sizes, out)


def _save_peaks(called: pd.DataFrame, assay: str, name: str, cells: int | None, build: str, out: Path) -> None:
    regions = called[COLUMNS].drop_duplicates()
    own = RegionSet(f"{assay}_{name}_peaks", "cell_type_peak", regions, build, name, assay=assay, cells=cells)
    write_table(called, out / f"{file_stem(name)}.narrowPeak", header=False)
    write_region_sets([own], out / "region_sets" / f"{own.stem}.tsv")
    say(f"{len(own.regions)} peaks")
