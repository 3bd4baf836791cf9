"""Genes and their exons, from GTF or BED, and transcription start sites."""

import re
from pathlib import Path

import pandas as pd

from cisweave.core.errors import InputError
from cisweave.core.genes import start_sites
from cisweave.core.intervals import COLUMNS, named, region_table
from cisweave.io.bed import bed_rows, interval, read_bed, whole_number
from cisweave.io.files import lines

_ATTRIBUTE = re.compile(r'(gene_id|gene_name) "([^"]*)"')


def read_genes(path: Path, *, stranded: bool = False) -> pd.DataFrame:
    """Read chrom, start, end, strand, gene_id and gene_name, indexed by line number."""
    if ".bed" in path.suffixes:
        genes = read_bed(path)
        names = genes.pop("name").where(lambda name: name != "", named(genes).index.to_numpy())
        genes = genes.assign(gene_id=names, gene_name=names)
    else:
        rows = {number: _gene(line, path, number) for number, line in lines(path) if "\tgene\t" in line}
        genes = pd.DataFrame(rows.values(), list(rows), [*COLUMNS, "strand", "gene_id", "gene_name"])
    if genes.empty:
        raise InputError("has no genes", "Use a GTF with 'gene' lines (GENCODE, Ensembl), or a .bed file", path)
    for number, strand in genes["strand"][~genes["strand"].isin(["+", "-"])].items() if stranded else ():
        problem = f"the strand {strand!r} is neither + nor -, so it is unknown where the gene begins"
        raise InputError(problem, "Give a GTF, or BED with the strand in its sixth column", path, number)
    return genes


def read_exons(path: Path) -> pd.DataFrame:
    """Read a GTF's distinct exons. A BED file has none."""
    spans = {_span(line.split("\t"), path, number): None for number, line in lines(path) if "\texon\t" in line}
    return region_table(*zip(*spans, strict=True))


def read_start_sites(path: Path) -> pd.DataFrame:
    """Read the distinct start sites of a GTF's genes, or of a BED file's rows, which may have no length."""
    if ".bed" in path.suffixes:
        rows = {number: _site(fields, path, number) for number, fields in bed_rows(path)}
        genes = pd.DataFrame(rows.values(), list(rows), [*COLUMNS, "strand"])
    else:
        genes = read_genes(path, stranded=True)
    if genes.empty:
        raise InputError("has no start sites", "Check that it is the right file", path)
    return start_sites(genes)[[*COLUMNS, "strand"]].drop_duplicates()


def _site(fields: list[str], path: Path, number: int) -> tuple[str, int, int, str]:
    if len(fields) > 2 and fields[1] == fields[2]:
        fields[2] = str(whole_number(fields[1], "start", path, number) + 1)
    chrom, start, end = interval(fields, path, number)
    strand = next((field for field in fields[3:6] if field in {"+", "-"}), "+" if end - start == 1 else "")
    if not strand:
        raise InputError(f"{chrom}:{start}-{end} has no strand", "Add it, or give only the first base", path, number)
    return chrom, start, end, strand


def _gene(line: str, path: Path, number: int) -> tuple[str, int, int, str, str, str]:
    fields = line.split("\t")
    attributes = dict(_ATTRIBUTE.findall(fields[-1]))
    if "gene_id" not in attributes:
        raise InputError(f"{line[:80]!r} lacks a gene_id", "Use GTF, not GFF3", path, number)
    gene_id = attributes["gene_id"]
    return (*_span(fields, path, number), fields[6], gene_id, attributes.get("gene_name", gene_id))


def _span(fields: list[str], path: Path, number: int) -> tuple[str, int, int]:
    if len(fields) != 9:
        raise InputError(f"{' '.join(fields)[:80]!r} lacks nine columns", "Give a whole GTF file", path, number)
    return fields[0], whole_number(fields[3], "start", path, number) - 1, whole_number(fields[4], "end", path, number)
