"""cisweave selex."""

from pathlib import Path
from typing import Annotated

import pandas as pd
from typer import Argument, Option

from cisweave.cli.tool import OutFolder, Tool, say
from cisweave.core.errors import InputError
from cisweave.io.large_tables import read_results
from cisweave.io.motifs import read_motifs
from cisweave.io.selex_calls import read_selex_calls
from cisweave.io.tables import write_table
from cisweave.motifs.options import ScanOptions
from cisweave.selex.options import AccessibilityOptions, RankingOptions

app = Tool("selex")

_NAMES, _FLAGS = ["cell_type", "direction", "motif_id", "motif_name"], ["has_ca", "has_cg", "can_match"]
_SITES = ["covered_sites", "gmcy_sites"]
_COUNTS = ["matches", *_SITES, "dmrs", "covered_squares", "window"]


@app.verb
def measure(
    pseudobulk: Annotated[Path, Argument(help="A cell type's ALLC file, with its GCY sites.")],
    dmrs: Annotated[Path, Argument(help="Manifest of its hypo- and hypermethylated DMRs.")],
    *,
    genome: Annotated[Path, Option(help="FASTA of the genome.")],
    motifs: Annotated[list[Path], Option(help="methyl-SELEX motifs, as MEME or TRANSFAC; repeat for more.")],
    out: OutFolder,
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

    scanner, reference = Scanner(read_motifs(motifs), scan), Genome(read_fasta(genome))
    sets = read_region_sets(dmrs, reference.sizes)
    if sorted(each.direction for each in sets) != ["hyper", "hypo"]:
        raise InputError("does not list one hypo and one hyper set", "Give a cell type's manifest of DMRs", dmrs)
    calls = read_allc(pseudobulk, GCY, reference.sizes)
    counts, profiles = measure_accessibility(calls, sets, reference, scanner, options)
    write_table(counts, out / "counts.tsv")
    write_table(profiles, out / "profiles.tsv")


@app.verb
def rank(
    folders: Annotated[list[Path], Argument(help="A folder for each cell type, from `selex measure`.")],
    *,
    calls: Annotated[Path | None, Option(help="Table of tf and call, or Table S3 of Yin et al.")] = None,
    out: OutFolder,
    options: RankingOptions,
) -> None:
    """Rank motifs across cell types, and test the ranking against the calls and the motifs' dinucleotides."""
    from cisweave.selex.classes import bin_tests, dinucleotide_tests
    from cisweave.selex.ranking import rank_motifs

    def gathered(name: str, text: list[str], whole: list[str], *others: str) -> pd.DataFrame:
        tables = [read_results(folder / name, text, [*whole, *others]) for folder in sorted(folders)]
        return pd.concat(tables, ignore_index=True).astype(dict.fromkeys(whole, int))

    counts = gathered("counts.tsv", _NAMES + _FLAGS, _COUNTS, "residual_squares")
    counts[_FLAGS] = counts[_FLAGS] == "True"
    ranking = rank_motifs(counts, read_selex_calls(calls) if calls else {}, options)
    places = ["motif_id", "direction", "offset"]
    profiles = gathered("profiles.tsv", places[:2], ["offset", *_SITES]).groupby(places, as_index=False).sum()
    write_table(counts, out / "accessibility.tsv")
    write_table(ranking, out / "ranking.tsv")
    write_table(bin_tests(ranking), out / "bin_tests.tsv")
    write_table(dinucleotide_tests(ranking), out / "dinucleotides.tsv")
    write_table(
        profiles.assign(accessibility=profiles["gmcy_sites"] / profiles["covered_sites"]), out / "profiles.tsv.gz"
    )
    say(f"{ranking['rank'].count()} of {len(ranking)} motifs are ranked")
