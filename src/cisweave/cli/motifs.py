"""cisweave motifs."""

from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
from typer import Argument, Option

from cisweave.cli._enrichment import MotifFiles, enrich, gather, load_motifs, regulators
from cisweave.cli.tool import Out, OutFolder, Seed, Sets, Tool, blaming, say
from cisweave.core.dna import Motif
from cisweave.core.errors import InputError
from cisweave.core.intervals import COLUMNS
from cisweave.core.overlap import members_of
from cisweave.core.sequences import Genome
from cisweave.io.fasta import read_fasta
from cisweave.io.large_tables import write_columns
from cisweave.io.region_sets import gather_region_sets, read_bed_set
from cisweave.io.tables import write_table
from cisweave.motifs.options import CentreOptions, JasparOptions, ScanOptions, TargetOptions
from cisweave.motifs.scan import Scanner, scan_records
from cisweave.motifs.universe import Universe

app = Tool("motifs")
app.verb(enrich)
app.verb(gather)
app.verb(regulators)

Regions = Annotated[Path, Option(help="BED file of all the study's regions.")]
GenomeFile = Annotated[Path, Option(help="FASTA of the genome.")]


@app.verb
def scan(
    fasta: Annotated[Path, Argument(help="A genome, or any other sequences.")],
    *,
    motifs: MotifFiles = None,
    out: Out,
    source: JasparOptions,
    options: ScanOptions,
) -> None:
    """List every match on either strand, with FIMO's scores and p-values."""
    scanner = Scanner(load_motifs(motifs, source), options)
    write_columns(scan_records(read_fasta(fasta), scanner), out)
    if scanner.unreachable:
        say(f"{len(scanner.unreachable)} of {len(scanner.motifs)} motifs are too short to reach the threshold")


@app.verb
def target(
    sets: Sets,
    *,
    regions: Regions,
    genome: GenomeFile,
    motifs: MotifFiles = None,
    seed: Seed = 1,
    out: OutFolder,
    source: JasparOptions,
    options: TargetOptions,
) -> None:
    """Rank all regions by each motif, and give each set's AUC, NES and cistromes, as cisTarget does."""
    from cisweave.motifs.target import Rankings, cistromes

    matrices, (universe, members) = load_motifs(motifs, source), _universe(genome, regions, sets, options)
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
    motifs: MotifFiles = None,
    seed: Seed = 1,
    out: Out,
    source: JasparOptions,
    options: CentreOptions,
) -> None:
    """Find the motifs that set each region set, such as a topic, apart from the others."""
    from cisweave.motifs.contrast import contrast as contrast_scores

    matrices, (universe, members) = load_motifs(motifs, source), _universe(genome, regions, sets, options)
    union = np.unique(np.concatenate(list(members.values())))
    scores, strata = list(universe.scores(matrices, union)), universe.strata[union]
    tables = {
        name: contrast_scores(scores, np.isin(union, rows), strata, np.random.default_rng(seed))
        for name, rows in members.items()
    }
    write_table(_by_set(tables, matrices).sort_values("z", ascending=False, kind="stable"), out)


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
