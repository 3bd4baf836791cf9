"""cisweave heritability."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cisweave.cli.tool import Out, Tool, blaming, say
from cisweave.core.errors import InputError
from cisweave.core.panel import LdScores
from cisweave.heritability.annotate import BASE, annotate
from cisweave.heritability.ld import ld_scores
from cisweave.heritability.options import MungeOptions, WindowOptions
from cisweave.io.files import bare_name
from cisweave.io.large_tables import write_columns
from cisweave.io.ld_scores import read_ld_scores, read_snp_list, write_ld_scores
from cisweave.io.plink import read_plink
from cisweave.io.region_sets import describe_stems, read_region_sets
from cisweave.io.sumstats import read_sumstats
from cisweave.io.tables import gather_tables, write_table

app = Tool("heritability")

Sumstats = Annotated[Path, Argument(help="GWAS summary statistics.")]


@app.verb
def munge(
    sumstats: Sumstats,
    *,
    n: Annotated[float | None, Option(min=1, help="Sample size, for a file that has none.")] = None,
    out: Out,
    options: MungeOptions,
) -> None:
    """Filter a GWAS, and write it in ldsc's .sumstats format."""
    from cisweave.heritability.munge import munge as munge_gwas

    gwas = read_sumstats(sumstats, n)
    say("columns: " + ", ".join(f"{name} as {field}" for field, name in gwas.attrs["columns"].items()))
    with blaming(sumstats):
        munged, dropped = munge_gwas(gwas, options)
    write_columns([munged], out)
    say("".join(f"dropped {count} SNPs {reason}\n" for reason, count in dropped.items()) + f"kept {len(munged)}")


@app.verb
def ldscore(
    panel: Annotated[str, Argument(help="Prefix of a PLINK .bed, .bim and .fam.")],
    more: Annotated[list[Path] | None, Argument(hidden=True)] = None,
    *,
    regions: Annotated[list[Path] | None, Option(help="BED files, or manifests of region sets.")] = None,
    snps: Annotated[Path | None, Option(help="Score only these SNPs: a list, or a table such as the weights.")] = None,
    out: Annotated[str, Option(help="Prefix of the files to write.")],
    options: WindowOptions,
    threads: int,
) -> None:
    """Compute LD scores of all SNPs, and of those in each region set but the hypermethylated DMRs."""
    sets = [
        each for path in (regions or []) + (more or []) for each in read_region_sets(path) if each.direction != "hyper"
    ]
    genotypes = read_plink(panel)
    with blaming(Path(f"{panel}.bim")):
        wanted = read_snp_list(snps) if snps else None
        result = ld_scores(genotypes, annotate(genotypes.snps, sets), wanted, options, threads=threads)
    write_ld_scores(result, out)


@app.verb
def regress(
    sumstats: Sumstats,
    *,
    annotations: Annotated[list[str], Option(help="Prefix of LD scores to test, a column at a time.")],
    weights: Annotated[str, Option(help="Prefix of the regression weights.")],
    baseline: Annotated[list[str] | None, Option(help="Prefix of LD scores that are in every model.")] = None,
    chromosomes: Annotated[list[int] | None, Option(help="Chromosome to use; by default, 1 to 22.")] = None,
    sets: Annotated[list[Path] | None, Option(help="Manifest that describes the annotations.")] = None,
    trait: Annotated[str, Option(help="Name of the trait; by default, its file's.")] = "",
    out: Out,
) -> None:
    """Test each annotation over the baseline, for a munged trait. Prefixes are as in ldsc's --ref-ld-chr."""
    from cisweave.heritability.regress import partition

    chromosomes = chromosomes or list(range(1, 23))
    fixed = [_named(read_ld_scores(prefix, chromosomes), BASE) for prefix in baseline or []]
    tested = [_named(read_ld_scores(prefix, chromosomes), Path(prefix).name.strip(".@")) for prefix in annotations]
    munged = read_sumstats(sumstats).rename(columns=str.upper).dropna()
    if "Z" not in munged:
        raise InputError("has no Z column", "Pass it through `cisweave heritability munge` first", sumstats)
    with blaming(sumstats):
        table = partition(munged, read_ld_scores(weights, chromosomes, counted=False), fixed, tested)
    table = describe_stems(table.pop("annotation"), sets or []).join(table)
    table.insert(0, "trait", trait or bare_name(sumstats))
    write_table(table, out)


@app.verb
def gather(tables: Annotated[list[Path], Argument(help="Tables from `heritability regress`.")], *, out: Out) -> None:
    """Join the traits' tables, best first."""
    write_table(gather_tables(tables, by="pvalue"), out)


def _named(scores: LdScores, name: str) -> LdScores:
    """Name a file's column if ldsc has just called it L2."""
    return scores._replace(scores=scores.scores.rename(columns={"": name}), common=scores.common.rename({"": name}))
