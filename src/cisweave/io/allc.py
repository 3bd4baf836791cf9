"""Reads methylation calls: ALLC, and Bismark's coverage files and cytosine reports."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy import uint64

from cisweave.core.cytosines import SITE, concatenate, select
from cisweave.core.errors import InputError
from cisweave.core.names import chromosome_key
from cisweave.io.bed import LONGEST_CHROMOSOME
from cisweave.io.call_rows import COVERAGE, REPORT, SHORTEST_ROW, explain, layout_of, parse, unsorted
from cisweave.io.files import CHUNK, broken_line, chunks

_NOT_A_ROW = re.compile(rb"#|\r?\n|[^\t\n]*\tpos(ition)?\t")  # comments, blank lines and methylpy's header


def read_allc(
    path: Path, contexts: np.ndarray | None = None, sizes: Mapping[str, int] | None = None, *, cpg_only: bool = True
) -> Iterator[tuple[str, np.ndarray]]:
    """Give each chromosome's name and sites, in the file's order, keeping only some contexts if asked.

    Every row is checked, and with `sizes` so is that it lies within its chromosome.
    """
    for chrom, pieces in groupby(read_pieces(path, sizes, cpg_only=cpg_only), lambda piece: piece[0]):
        yield chrom, concatenate(sites if contexts is None else select(sites, contexts) for _, sites in pieces)


def read_pieces(
    path: Path, sizes: Mapping[str, int] | None = None, *, cpg_only: bool = True, chunk_size: int = CHUNK
) -> Iterator[tuple[str, np.ndarray]]:
    """Give a file's sites in pieces, each of one chromosome.

    A coverage file tells no context or strand, so its sites are CGN on the plus strand. Unless the caller will look
    those up, and so sets `cpg_only` to false, one that plainly holds other cytosines is refused.
    """
    limits = {chromosome_key(name): size for name, size in (sizes or {}).items()}
    finished: set[str] = set()
    chrom, line, previous, limit, layout = "", 1, 0, LONGEST_CHROMOSOME, None
    for chunk in _whole(path, chunk_size):
        text, at = np.frombuffer(chunk, np.uint8), 0
        while at < len(chunk):
            row = chunk[at : chunk.index(b"\n", at) + 1]
            if _NOT_A_ROW.match(row):
                at, line = at + len(row), line + 1
                continue
            layout = layout_of(row) if layout is None else layout
            name = row[:-1].partition(b"\t")[0]
            if name != chrom.encode():
                chrom, previous = name.decode(errors="replace"), 0
                if chromosome_key(chrom) in finished:
                    raise unsorted(f"{chrom!r} begins a second time", path, line)
                finished.add(chromosome_key(chrom))
                limit = limits.get(chromosome_key(chrom), LONGEST_CHROMOSOME)
            sites = np.empty((len(chunk) - at) // SHORTEST_ROW + 1, SITE)
            at, count = parse(text, uint64(at), layout, np.frombuffer(name + b"\t", np.uint8), previous, limit, sites)
            if count == 0:
                raise explain(row.decode(errors="replace").rstrip("\r\n"), layout, previous, limit, path, line)
            sites = sites[:count]
            if layout == COVERAGE and cpg_only and line == 1:
                _require_cpg_only(sites, path)
            line, previous = line + count, int(sites["position"][-1]) + 1
            if len(sites := sites[sites["coverage"] > 0] if layout == REPORT else sites):
                yield chrom, sites


def _whole(path: Path, size: int) -> Iterator[bytes]:
    """Give a file's chunks. If it breaks off, the error says on which line."""
    try:
        yield from chunks(path, size)
    except InputError as error:
        error.line = broken_line(path) if error.problem.startswith("cannot be read") else None
        raise


def _require_cpg_only(sites: np.ndarray, path: Path) -> None:
    """Refuse a coverage file whose sites are as dense, and as little methylated, as cytosines of every context."""
    is_dense = len(sites) >= 1000 and np.median(np.diff(sites["position"])) <= 5
    if is_dense and sites["methylated"].sum() < 0.2 * sites["coverage"].sum():
        remedy = "Give the genome's sequence too (genome.fasta, or `cisweave reads bismark --genome`)"
        raise InputError("seems to hold every cytosine, not just CpG, and does not tell which is which", remedy, path)
