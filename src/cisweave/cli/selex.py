"""cisweave selex."""

from pathlib import Path
from typing import Annotated

import pandas as pd
from typer import Argument, Option

from cisweave.cli.tool import Out, OutFolder, Tool
from cisweave.core.errors import InputError
from cisweave.io.motifs import read_meme, read_selex_calls
from cisweave.io.tables import read_sheet, write_table
from cisweave.motifs.options import ScanOptions
from cisweave.selex.options import AccessibilityOptions, RankingOptions

app = Tool("selex")

_COUNTS = ["matches", "covered_sites", "gmcy_sites", "window"]


@app.verb
def measure(
    pseudobulk: Annotated[Path, Argument(help="A cell type's ALLC file, with its GCY sites.")],
    dmrs: Annotated[Path, Argument(help="Manifest of its DMRs, from `lineage specific`.")],
    *,
    genome: Annotated[Path, Option(help="FASTA of the genome.")],
    motifs: Annotated[Path, Option(help="methyl-SELEX motifs, in MEME format.")],
    out: Out,
    scan: ScanOptions,
    options: AccessibilityOptions,
) -> None:
    """Count open GpC sites around the CG-containing motif matches in one cell type's DMRs."""
    from cisweave.core.cytosines import GCY
    from cisweave.core.sequences import Genome
    from cisweave.io.allc import read_allc
    from cisweave.io.fasta import read_fasta
    from cisweave.io.region_sets import read_region_sets
    from cisweave.motifs.scan import Scanner
    from cisweave.selex.accessibility import measure_accessibility

    scanner, reference = Scanner(read_meme(motifs), scan), Genome(read_fasta(genome))
    sets = read_region_sets(dmrs, reference.sizes)
    if sorted(each.direction for each in sets) != ["hyper", "hypo"]:
        raise InputError("does not list one hypo and one hyper set", "Give a manifest from `lineage specific`", dmrs)
    counts = measure_accessibility(read_allc(pseudobulk, GCY, reference.sizes), sets, reference, scanner, options)
    write_table(counts, out)


@app.verb
def rank(
    tables: Annotated[list[Path], Argument(help="A table for each cell type, from `selex measure`.")],
    *,
    calls: Annotated[Path | None, Option(help="Table of tf and call (MethylPlus, MethylMinus, ...).")] = None,
    out: OutFolder,
    options: RankingOptions,
) -> None:
    """Rank motifs across cell types, and test each fifth of the ranking against the calls."""
    from cisweave.selex.ranking import bin_tests, rank_motifs

    counts = pd.concat(
        [read_sheet(path, ["motif_id", "can_match", *_COUNTS]) for path in sorted(tables)], ignore_index=True
    )
    counts = counts.astype(dict.fromkeys(_COUNTS, int)).assign(can_match=counts["can_match"] == "True")
    ranking = rank_motifs(counts, read_selex_calls(calls) if calls else {}, options)
    write_table(counts, out / "accessibility.tsv")
    write_table(ranking, out / "ranking.tsv")
    write_table(bin_tests(ranking), out / "bin_tests.tsv")
