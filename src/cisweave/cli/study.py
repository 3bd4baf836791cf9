"""cisweave study: the steps that the pipeline takes before any heavy work."""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from cisweave import __version__
from cisweave.cli.tool import Build, Out, Tool
from cisweave.io.files import write_text
from cisweave.io.parameter_file import read_entries
from cisweave.study.addresses import address_fields
from cisweave.study.model import PREFIX, SHEET, STORE, Study
from cisweave.study.parameters import Origin, check_parameters
from cisweave.study.tasks import task_options

app = Tool("study")

Manifest = Annotated[Path, Argument(help="The manifest that the step before wrote.")]
Copies = Annotated[list[Path] | None, Argument(help="Local copies of the files that it asks for, in its order.")]
Sizes = Annotated[Path | None, Option(help="Chromosome names and lengths.")]


@app.verb
def check(
    parameters: Annotated[str, Argument(help="Every parameter that Nextflow arrived at, as JSON.")],
    *,
    file: Annotated[Path | None, Option(help="The parameter file.")] = None,
    address: Annotated[str | None, Option(help="Where that file really is.")] = None,
    launch_folder: Annotated[str, Option(help="Where Nextflow was started.")] = "",
    out: Out,
) -> None:
    """Check the parameters, and begin the manifest with them and each task's options."""
    origin = Origin(launch_folder or str(Path.cwd()), address, read_entries(file) if file else {})
    study = check_parameters(json.loads(parameters), origin)
    manifest: dict[str, Any] = {
        "parameters": study.model_dump(),
        "options": task_options(study),
        "sheets": {},
        "files": [],
    }
    for name, kind, section, key in address_fields(manifest["parameters"]):
        file_name, line = origin.place(name)
        source = f"{file_name}, line {line} ({name})" if line else name
        if kind == SHEET:
            manifest["sheets"][name] = section[key]
        if kind != PREFIX:
            addresses = section[key] if isinstance(section[key], list) else [section[key]]
            manifest["files"] += [{"address": each, "source": source, "store": kind == STORE} for each in addresses]
    write_text(json.dumps(manifest, sort_keys=True), out)


@app.verb
def sheets(
    manifest: Manifest,
    copies: Copies = None,
    *,
    record: Annotated[Path | None, Option(help="File to record the version and every parameter in.")] = None,
    out: Out,
) -> None:
    """Check the sheets, and add every input's address to the manifest."""
    from cisweave.study.manifest import choose_files, list_inputs, list_references, required_files

    listed = json.loads(manifest.read_bytes())
    study = Study.model_validate(listed["parameters"])
    staged = zip(sorted(listed["sheets"].items()), copies or [], strict=True)
    rows = list_inputs(study, {name: (address, copy) for (name, address), copy in staged})
    references = list_references(study.heritability)
    files = [row for sheet in rows.values() for row in sheet]
    files += [row | {"address": row["gpc"]} for row in files if row.get("gpc")]
    files += required_files(references)
    listed |= {"rows": rows, "references": references, "files": files, "look": choose_files(study, rows, references)}
    write_text(json.dumps(listed, sort_keys=True), out)
    if record:
        write_text(json.dumps({"version": __version__, "parameters": study.model_dump()}, indent=2) + "\n", record)


@app.verb
def look(manifest: Manifest, copies: Copies = None, *, chrom_sizes: Sizes = None) -> None:
    """Take a first look at a few inputs of each kind."""
    from cisweave.io.bed import read_chrom_sizes
    from cisweave.study.look import FirstLook

    listed = json.loads(manifest.read_bytes())
    first = FirstLook(
        Study.model_validate(listed["parameters"]), read_chrom_sizes(chrom_sizes) if chrom_sizes else None
    )
    first.at(list(zip(listed["look"], copies or [], strict=True)))


@app.verb
def sizes(fasta: Annotated[Path, Argument(help="The genome's sequence.")], *, out: Out) -> None:
    """Check a genome, and list its chromosomes' lengths."""
    from cisweave.io.fasta import read_fasta

    write_text("".join(f"{name}\t{len(codes)}\n" for name, codes in read_fasta(fasta)), out)


@app.verb
def regions(
    bed: Annotated[Path, Argument(help="Your own regions.")],
    *,
    name: Annotated[str, Option(help="Name of the set.")],
    chrom_sizes: Sizes = None,
    build: Build = "",
    out: Annotated[Path, Option(help="Folder for the set and its manifest.")],
) -> None:
    """Check a BED file, and make a region set of it."""
    from dataclasses import replace

    from cisweave.io.bed import read_chrom_sizes
    from cisweave.io.region_sets import read_bed_set, write_region_sets

    region_set = replace(
        read_bed_set(bed, read_chrom_sizes(chrom_sizes) if chrom_sizes else None), name=name, build=build
    )
    write_region_sets([region_set], out / f"{region_set.stem}.tsv")
