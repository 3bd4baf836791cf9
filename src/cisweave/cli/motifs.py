"""cisweave motifs."""

from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
from typer import Argument, Option

from cisweave.cli.tool import Out, OutFolder, Seed, Sets, Tool, blaming, say
from cisweave.core.dna import Motif
from cisweave.core.errors import InputError
from cisweave.core.intervals import COLUMNS
from cisweave.core.overlap import members_of
from cisweave.core.sequences import Genome, Sequences
from cisweave.io.fasta import is_fasta, read_fasta
from cisweave.io.files import bare_name
from cisweave.io.jaspar import read_jaspar
from cisweave.io.large_tables import write_columns
from cisweave.io.motifs import read_meme
from cisweave.io.region_sets import gather_region_sets, read_bed_set, read_region_sets
from cisweave.io.tables import gather_tables, write_table
from cisweave.motifs.enrich import enrich as enrich_sequences
from cisweave.motifs.options import CentreOptions, EnrichmentOptions, JasparOptions, ScanOptions, TargetOptions
from cisweave.motifs.pairing import Backgrounds
from cisweave.motifs.scan import Scanner, scan_records
from cisweave.motifs.universe import Universe

app = Tool("motifs")

MotifFile = Annotated[Path | None, Option(help="Motifs in MEME format, to use in place of JASPAR.")]
Regions = Annotated[Path, Option(help="BED file of all the study's regions.")]
GenomeFile = Annotated[Path, Option(help="FASTA of the genome.")]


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
def target(
    sets: Sets,
    *,
    regions: Regions,
    genome: GenomeFile,
    motifs: MotifFile = None,
    seed: Seed = 1,
    out: OutFolder,
    source: JasparOptions,
    options: TargetOptions,
) -> None:
    """Rank all regions by each motif, and give each set's AUC, NES and cistromes, as cisTarget does."""
    from cisweave.motifs.target import Rankings, cistromes

    matrices, (universe, members) = _motifs(motifs, source), _universe(genome, regions, sets, options)
    rankings = Rankings(universe.scores(matrices), universe.strata, options, np.random.default_rng(seed))
    tables, targets = {}, {}
    for name, rows in members.items():
        tables[name], edges = rankings.test(rows, np.random.default_rng(seed))
        found = cistromes(edges, matrices)
        targets[name] = universe.regions[COLUMNS].iloc[found.pop("row")].reset_index(drop=True).join(found)
    write_table(_by_set(tables, matrices).sort_values("nes", ascending=False, kind="stable"), out / "cistarget.tsv")
    table = pd.concat(targets, names=["region_set"]).reset_index("region_set")
    write_table(table[[*COLUMNS, "region_set", "factor", "motif_ids"]], out / "cistromes.tsv.gz")


@app.verb
def contrast(
    sets: Sets,
    *,
    regions: Regions,
    genome: GenomeFile,
    motifs: MotifFile = None,
    seed: Seed = 1,
    out: Out,
    source: JasparOptions,
    options: CentreOptions,
) -> None:
    """Find the motifs that set each region set, such as a topic, apart from the others."""
    from cisweave.motifs.contrast import contrast as contrast_scores

    matrices, (universe, members) = _motifs(motifs, source), _universe(genome, regions, sets, options)
    union = np.unique(np.concatenate(list(members.values())))
    scores, strata = list(universe.scores(matrices, union)), universe.strata[union]
    tables = {
        name: contrast_scores(scores, np.isin(union, rows), strata, np.random.default_rng(seed))
        for name, rows in members.items()
    }
    write_table(_by_set(tables, matrices).sort_values("z", ascending=False, kind="stable"), out)


@app.verb
def gather(tables: Annotated[list[Path], Argument(help="Tables from `motifs enrich`.")], *, out: Out) -> None:
    """Join enrichment tables, best first."""
    write_table(gather_tables(tables, by="log10_pvalue"), out)


def _motifs(path: Path | None, source: JasparOptions) -> list[Motif]:
    return read_meme(path) if path else read_jaspar(source.jaspar)


def _universe(
    fasta: Path, regions: Path, sets: list[Path], options: CentreOptions
) -> tuple[Universe, dict[str, np.ndarray]]:
    genome = Genome(read_fasta(fasta))
    universe = Universe(genome, read_bed_set(regions, genome.sizes).regions, options.window)
    if len(universe.regions) < 2:
        raise InputError("has under two regions on the genome's chromosomes", "Give all the study's regions", regions)
    with blaming(*sets, regions):
        return universe, members_of(universe.regions, gather_region_sets(sets))


def _by_set(tables: dict[str, pd.DataFrame], motifs: list[Motif]) -> pd.DataFrame:
    names = pd.DataFrame({"motif_id": [each.id for each in motifs], "motif_name": [each.name for each in motifs]})
    named = {name: names.join(table, how="inner") for name, table in tables.items()}
    return pd.concat(named, names=["region_set"]).reset_index("region_set")


def _inputs(path: Path, genome: Genome) -> list[tuple[dict[str, str], Sequences | pd.DataFrame]]:
    if is_fasta(path):
        sequences = Sequences.pack(codes for _, codes in read_fasta(path))
        return [({"region_set": bare_name(path), "kind": "user", "cell_type": ""}, sequences)]
    sets = read_region_sets(path, genome.sizes)
    return [({"region_set": each.name, "kind": each.kind, "cell_type": each.cell_type}, each.regions) for each in sets]
