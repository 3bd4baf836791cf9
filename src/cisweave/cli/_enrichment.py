"""cisweave motifs: the verbs from enrichment to regulators."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
from typer import Argument, Option

from cisweave.cli.tool import Out, Seed, say
from cisweave.core.dna import Motif
from cisweave.core.errors import InputError
from cisweave.core.intervals import region_table
from cisweave.core.region_set import RegionSet
from cisweave.core.sequences import Genome, Sequences
from cisweave.io.fasta import is_fasta, read_fasta
from cisweave.io.files import bare_name
from cisweave.io.jaspar import read_jaspar
from cisweave.io.large_tables import read_results, write_columns
from cisweave.io.lineage_sheets import read_factors
from cisweave.io.motifs import read_motifs
from cisweave.io.region_sets import read_region_sets
from cisweave.io.selex_calls import read_selex_calls
from cisweave.io.tables import gather_tables, write_table
from cisweave.motifs.enrich import enrich as enrich_sequences
from cisweave.motifs.options import EnrichmentOptions, JasparOptions, RegulatorOptions
from cisweave.motifs.pairing import Backgrounds
from cisweave.motifs.sites import hit_sites

MotifFiles = Annotated[list[Path] | None, Option(help="MEME or TRANSFAC motifs, in place of JASPAR; repeat for more.")]


def enrich(
    foreground: Annotated[Path, Argument(help="FASTA, BED, or a manifest of region sets (.tsv).")],
    *,
    background: Annotated[Path | None, Option(help="FASTA or BED; by default, the rest of the genome.")] = None,
    genome: Annotated[Path | None, Option(help="FASTA of the genome.")] = None,
    motifs: MotifFiles = None,
    sites: Annotated[Path | None, Option(help="Folder for a BED file of the sites behind each set's results.")] = None,
    seed: Seed = 1,
    out: Out,
    source: JasparOptions,
    options: EnrichmentOptions,
) -> None:
    """Test each motif's enrichment and depletion in each foreground, as AME does, on a matched background."""
    from cisweave.motifs.families import families_of

    if not genome and not (background and is_fasta(foreground) and is_fasta(background)):
        raise InputError("regions, or a missing background, need a genome", "Give --genome")
    matrices, reference = load_motifs(motifs, source), Genome(read_fasta(genome) if genome else [])
    usual = Backgrounds(reference, next(_inputs(background, reference))[1] if background else None, options)
    families, inputs, tables = pd.Series(families_of(matrices)), list(_inputs(foreground, reference)), []
    for own, given, origin in inputs:
        sisters = [other.regions for other, *_ in inputs if other is not own and other.node == own.node]
        backgrounds = usual
        if options.against_sister and own.sister:
            backgrounds = Backgrounds(reference, pd.concat(sisters or [region_table()]), options)
        tested, against = backgrounds.pair(given, np.random.default_rng(seed), widen=not own.direction)
        say(f"{own.name}: {len(tested)} of {len(given)} tested against {len(against)}")
        table = enrich_sequences(tested, against, matrices)
        table.insert(2, "family", families[table.index])
        about = {"region_set": own.name, "kind": own.kind, "cell_type": own.cell_type, "node": own.node}
        tables.append(pd.DataFrame(about | {"sister": own.sister}, table.index).join(table).assign(regions=len(given)))
        if sites:
            found = table[table[["qvalue", "depletion_qvalue"]].min(axis=1) <= options.fdr]
            pieces = hit_sites(tested, origin, [matrices[row] for row in found.index], found["cutoff"].to_numpy())
            write_columns(pieces, sites / f"{own.stem}.bed.gz", header=False)
    named = ", ".join(path.name for path in motifs) if motifs else f"JASPAR{source.jaspar}"
    write_table(pd.concat(tables).assign(motif_source=named).sort_values("log10_pvalue", kind="stable"), out)


def gather(tables: Annotated[list[Path], Argument(help="Tables from `motifs enrich`.")], *, out: Out) -> None:
    """Join enrichment tables, best first."""
    write_table(gather_tables(tables, by="log10_pvalue"), out)


def regulators(
    enrichment: Annotated[Path, Argument(help="The enrichment of each branch, from `motifs enrich`.")],
    *,
    genes: Annotated[Path | None, Option(help="The branches' genes, from `cells branches`.")] = None,
    factors: Annotated[Path | None, Option(help="Sheet of motif and gene, for genes not in a motif's name.")] = None,
    calls: Annotated[Path | None, Option(help="The factors' methyl-SELEX classes.")] = None,
    out: Out,
    options: RegulatorOptions,
) -> None:
    """Rank each branch's factors by their motifs' enrichment and their genes' activity."""
    from cisweave.motifs.regulators import find_regulators

    motifs = read_results(
        enrichment,
        ["node", "cell_type", "sister", "motif_id", "motif_name", "family"],
        ["log2_fold", "evalue", "qvalue", "log10_pvalue", "regions"],
    )
    text = ["node", "branch", "modality", "gene_id", "gene_name"]
    numeric = ["mean", "sister_mean", "log2_fold", "qvalue", "activity"]
    compared = read_results(genes, text, numeric) if genes else pd.DataFrame(columns=text + numeric, dtype=object)
    more, classes = read_factors(factors) if factors else None, read_selex_calls(calls) if calls else None
    write_table(find_regulators(motifs, compared, options, more_factors=more, calls=classes), out)


def load_motifs(paths: list[Path] | None, source: JasparOptions) -> list[Motif]:
    """Read the user's motifs, or else JASPAR's."""
    return read_motifs(paths) if paths else read_jaspar(source.jaspar)


def _inputs(path: Path, genome: Genome) -> Iterator[tuple[RegionSet, Sequences | pd.DataFrame, Genome]]:
    """Give each set's description, its sequences or regions, and the named sequences that those lie in."""
    if is_fasta(path):
        records = Genome(read_fasta(path))
        yield RegionSet(bare_name(path), "user", region_table()), records.chromosomes, records
    else:
        yield from ((each, each.regions, genome) for each in read_region_sets(path, genome.sizes))
