"""Gene bodies, from GTF or BED."""

import re
from pathlib import Path

import pandas as pd

from cisweave.core.errors import InputError
from cisweave.core.intervals import COLUMNS, named
from cisweave.io.bed import read_bed, whole_number
from cisweave.io.files import lines

_ATTRIBUTE = re.compile(r'(gene_id|gene_name) "([^"]*)"')


def read_genes(path: Path) -> pd.DataFrame:
    """Read chrom, start, end, gene_id and gene_name, indexed by line number."""
    if ".bed" in path.suffixes:
        genes = read_bed(path)
        names = genes.pop("name").where(lambda name: name != "", named(genes).index.to_numpy())
        genes = genes.assign(gene_id=names, gene_name=names)
    else:
        rows = {number: _gene(line, path, number) for number, line in lines(path) if "\tgene\t" in line}
        genes = pd.DataFrame(rows.values(), list(rows), [*COLUMNS, "gene_id", "gene_name"])
    if genes.empty:
        raise InputError("has no genes", "Use a GTF with 'gene' lines (GENCODE, Ensembl), or a .bed file", path)
    return genes


def _gene(line: str, path: Path, number: int) -> tuple[str, int, int, str, str]:
    fields = line.split("\t")
    attributes = dict(_ATTRIBUTE.findall(fields[-1]))
    if len(fields) != 9 or "gene_id" not in attributes:
        raise InputError(f"{line[:80]!r} lacks nine columns or a gene_id", "Use GTF, not GFF3", path, number)
    start, end = whole_number(fields[3], "start", path, number), whole_number(fields[4], "end", path, number)
    return (fields[0], start - 1, end, attributes["gene_id"], attributes.get("gene_name", attributes["gene_id"]))
