"""cisweave groups: the verbs for methylomes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import numpy as np
from typer import Argument, Option

from cisweave.cli.tool import Out, OutFolder, blaming
from cisweave.core import cytosines
from cisweave.core.cytosines import Methylome, select
from cisweave.core.names import file_stem
from cisweave.groups.options import LevelOptions
from cisweave.groups.pool import pool as pool_runs
from cisweave.io.allc import read_pieces
from cisweave.io.allc_writer import index_allc, write_allc
from cisweave.io.bed import read_chrom_sizes
from cisweave.io.bgzf import join_bgzf
from cisweave.io.files import writing

Sizes = Annotated[Path, Option(help="Chromosome names and lengths.")]
Pseudobulk = Annotated[Path, Argument(help="ALLC file of a cell type.")]
TypeName = Annotated[str, Option(help="Name of the cell type.")]
Context = StrEnum("Context", {name: name for name in ("CG", "CH", "GCY")})  # type: ignore[misc]

_FILES_AT_ONCE = 64


def pool(
    files: Annotated[list[Path], Argument(help="ALLC files of cells, or of other pools.")],
    *,
    only: Annotated[list[Context] | None, Option(help="Keep just this context; give it again for more.")] = None,
    index: Annotated[bool, Option(help="Write a tabix index.")] = True,
    out: Out,
) -> None:
    """Sum ALLC files into one, compressed with BGZF, in the same memory for any number of them."""
    contexts = np.any([getattr(cytosines, name) for name in only], axis=0) if only else None
    with writing(out) as temporary, TemporaryDirectory(prefix=".", dir=out.parent) as folder:
        _pool(files, contexts, temporary, (Path(folder, str(number)) for number in count()))
    if index:
        index_allc(out)


def levels(
    pseudobulk: Pseudobulk,
    *,
    name: TypeName,
    chrom_sizes: Sizes,
    nome: Annotated[bool, Option(help="Draw GmCY too.")] = False,
    out: OutFolder,
    options: LevelOptions,
) -> None:
    """Write NAME.mCG.bw, NAME.mCH.bw and NAME.GmCY.bw, for the contexts that a cell type has."""
    from cisweave.groups.levels import level_tracks
    from cisweave.io.bigwig import write_bigwig

    sizes = read_chrom_sizes(chrom_sizes)
    with blaming(pseudobulk):
        for track, values in level_tracks(read_pieces(pseudobulk, sizes), sizes, options, nome=nome).items():
            write_bigwig(values, sizes, out / f"{file_stem(name)}.{track}.bw")


def _pool(files: Sequence[Path], contexts: np.ndarray | None, out: Path, spare: Iterator[Path]) -> None:
    """Write each run to a spare file, pool the runs of each chromosome, and join those in the order of their keys."""
    if len(files) > _FILES_AT_ONCE:
        parts = []
        for start in range(0, len(files), _FILES_AT_ONCE):
            parts.append(next(spare))
            _pool(files[start : start + _FILES_AT_ONCE], contexts, parts[-1], spare)
        return _pool(parts, None, out, spare)
    runs = defaultdict(list)
    for key, run in pool_runs([_read(path, contexts) for path in files]):
        runs[key].append(next(spare))
        write_allc(run, runs[key][-1], index=False)
    for key, parts in runs.items():
        if len(parts) > 1:
            runs[key] = [next(spare)]
            _pool(parts, None, runs[key][0], spare)
    return join_bgzf([runs[key][0] for key in sorted(runs)], out)


def _read(path: Path, contexts: np.ndarray | None) -> Methylome:
    return ((chrom, sites if contexts is None else select(sites, contexts)) for chrom, sites in read_pieces(path))
