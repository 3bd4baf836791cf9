"""cisweave motifs."""

from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
from typer import Argument, Option

from cisweave.cli.tool import Out, Seed, Tool, say
from cisweave.core.dna import Motif
from cisweave.core.errors import InputError
from cisweave.core.sequences import Genome, Sequences
from cisweave.io.fasta import is_fasta, read_fasta
from cisweave.io.files import bare_name
from cisweave.io.jaspar import read_jaspar
from cisweave.io.large_tables import write_columns
from cisweave.io.motifs import read_meme
from cisweave.io.region_sets import read_region_sets
from cisweave.io.tables import gather_tables, write_table
from cisweave.motifs.enrich import enrich as enrich_sequences
from cisweave.motifs.options import EnrichmentOptions, JasparOptions, ScanOptions
from cisweave.motifs.pairing import Backgrounds
from cisweave.motifs.scan import Scanner, scan_records

app = Tool("motifs")

MotifFile = Annotated[Path | None, Option(help="Motifs in MEME format, to use in place of JASPAR.")]


@app.verb
def scan(
    fasta: Annotated[Path, Argument(help="A genome, or any other sequences.")],
    *,
    motifs: MotifFile = None,
    out: Out,
    source: JasparOptions,
    options: ScanOptions,
) -> None:
    """List every match on either strand, with FIMO's scores and p-values."""
    scanner = Scanner(_motifs(motifs, source), options)
    write_columns(scan_records(read_fasta(fasta), scanner), out)
    if scanner.unreachable:
        say(f"{len(scanner.unreachable)} of {len(scanner.motifs)} motifs are too short to reach the threshold")


@app.verb
def enrich(
    foreground: Annotated[Path, Argument(help="FASTA, BED, or a manifest of region sets (.tsv).")],
    *,
    background: Annotated[Path | None, Option(help="FASTA or BED; by default, the rest of the genome.")] = None,
    genome: Annotated[Path | None, Option(help="FASTA of the genome.")] = None,
    motifs: MotifFile = None,
    seed: Seed = 1,
    out: Out,
    source: JasparOptions,
    options: EnrichmentOptions,
) -> None:
    """Test each motif's enrichment in each foreground, as AME does, on a matched background."""
    if not genome and not (background and is_fasta(foreground) and is_fasta(background)):
        raise InputError("regions, or a missing background, need a genome", "Give --genome")
    matrices, reference = _motifs(motifs, source), Genome(read_fasta(genome) if genome else [])
    backgrounds = Backgrounds(reference, _inputs(background, reference)[0][1] if background else None, options)
    tables = []
    for description, given in _inputs(foreground, reference):
        tested, against = backgrounds.pair(given, np.random.default_rng(seed))
        say(f"{description['region_set']}: {len(tested)} of {len(given)} tested against {len(against)}")
        table = enrich_sequences(tested, against, matrices)
        tables.append(
            pd.DataFrame(description, table.index)
            .join(table)
            .assign(motif_source=motifs.name if motifs else f"JASPAR{source.jaspar}")
        )
    write_table(pd.concat(tables).sort_values("log10_pvalue", kind="stable"), out)


@app.verb
def gather(tables: Annotated[list[Path], Argument(help="Tables from `motifs enrich`.")], *, out: Out) -> None:
    """Join enrichment tables, best first."""
    write_table(gather_tables(tables, by="log10_pvalue"), out)


def _motifs(path: Path | None, source: JasparOptions) -> list[Motif]:
    return read_meme(path) if path else read_jaspar(source.jaspar)


def _inputs(path: Path, genome: Genome) -> list[tuple[dict[str, str], Sequences | pd.DataFrame]]:
    if is_fasta(path):
        sequences = Sequences.pack(codes for _, codes in read_fasta(path))
        return [({"region_set": bare_name(path), "kind": "user", "cell_type": ""}, sequences)]
    sets = read_region_sets(path, genome.sizes)
    return [({"region_set": each.name, "kind": each.kind, "cell_type": each.cell_type}, each.regions) for each in sets]
