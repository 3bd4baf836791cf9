"""cisweave heritability."""

from pathlib import Path
from typing import Annotated

import pandas as pd
from typer import Argument, Option

from cisweave.cli._annotations import AUTOSOMES, VERBS, Chromosomes
from cisweave.cli.tool import Out, Tool, blaming, say, spare
from cisweave.core.errors import InputError
from cisweave.core.names import file_stem
from cisweave.core.panel import BASE, LdScores, chromosome_prefix
from cisweave.heritability.annotate import shared_snps
from cisweave.heritability.options import ModelOptions, MungeOptions
from cisweave.io.annotations import ANNOTATIONS, read_annotations, read_frequencies
from cisweave.io.columns import NUMBER, TEXT, Columns
from cisweave.io.files import bare_name, write_text
from cisweave.io.large_tables import write_columns
from cisweave.io.ld_scores import SCORES, annotation_names, read_ld_scores, read_snp_list
from cisweave.io.ldsc_results import read_shared, write_categories, write_cell_types, write_shared
from cisweave.io.region_sets import describe_stems
from cisweave.io.sumstats import Gwas
from cisweave.io.tables import gather_tables, write_table

app = Tool("heritability")

Tested = Annotated[list[str], Option(help="Prefix of LD scores to test, as in ldsc's --ref-ld-chr.")]
Baseline = Annotated[list[str] | None, Option(help="Prefix of LD scores that are in every model.")]

for verb in VERBS:
    app.verb(verb)


@app.verb
def munge(
    sumstats: Annotated[Path, Argument(help="GWAS summary statistics.")],
    *,
    n: Annotated[float | None, Option(min=1, help="Sample size, for a file that has none.")] = None,
    columns: Annotated[str, Option(help="Columns named by hand, as in 'p=P_LINREG; info='.")] = "",
    snps: Annotated[list[Path] | None, Option(help="Keep only these SNPs: a list, or a chromosome's table.")] = None,
    log: Annotated[Path | None, Option(help="File to repeat the columns and counts in.")] = None,
    out: Out,
    options: MungeOptions,
) -> None:
    """Filter a GWAS, and write it in ldsc's .sumstats format."""
    from cisweave.heritability.munge import munge as munge_gwas

    gwas = Gwas(sumstats, n, columns)
    say(gwas.describe())
    listed = pd.concat(map(read_snp_list, snps), ignore_index=True) if snps else None
    with blaming(sumstats):
        munged, counts = munge_gwas(gwas, options, listed)
    write_columns([munged], out)
    say(steps := "\n".join(f"{count:>10} {step}" for step, count in counts.items()))
    if log:
        spare([sumstats, *(snps or [])], log)
        write_text(f"{gwas.describe()}\n{steps}\n", log)


@app.verb
def overlaps(
    *,
    annotations: Tested,
    baseline: Baseline = None,
    frequencies: Annotated[str, Option(help="Prefix of the panel's .frq or .frq.gz files.")],
    chromosomes: Chromosomes = None,
    out: Out,
) -> None:
    """Count the common SNPs that each two annotations share, for enrichments. Each prefix needs its .annot.gz files."""
    chromosomes, sums = chromosomes or AUTOSOMES, []
    names = _names(baseline or [], annotations, chromosomes[0])
    for prefix in list(names):
        if not any(Path(chromosome_prefix(prefix, each) + ANNOTATIONS).exists() for each in chromosomes):
            say(f"{prefix} has no {ANNOTATIONS} files, so no model with its scores gets an enrichment")
            del names[prefix]
    for chromosome in chromosomes:
        frequency, tables = read_frequencies(chromosome_prefix(frequencies, chromosome)), []
        for prefix, own in names.items():
            marks = read_annotations(path := Path(chromosome_prefix(prefix, chromosome) + ANNOTATIONS))
            if marks.shape != (len(frequency), len(own)):
                problem = f"has {len(marks)} rows and {marks.shape[1]} annotations, for {len(frequency)} frequencies"
                remedy = "Use annotations, LD scores and frequencies of one panel"
                raise InputError(f"{problem} and {len(own)} LD scores", remedy, path)
            tables.append(marks.set_axis(own, axis=1))
        sums.append(shared_snps(tables, frequency))
    write_shared(sum(sums[1:], sums[0]), out)


@app.verb
def regress(
    sumstats: Annotated[Path, Argument(help="A munged trait.")],
    *,
    annotations: Tested,
    weights: Annotated[str, Option(help="Prefix of the regression weights.")],
    baseline: Baseline = None,
    chromosomes: Chromosomes = None,
    sets: Annotated[list[Path] | None, Option(help="Manifest that describes the annotations.")] = None,
    overlaps: Annotated[Path | None, Option(help="From `heritability overlaps`, for enrichments.")] = None,
    trait: Annotated[str, Option(help="Name of the trait; by default, its file's.")] = "",
    out: Annotated[Path, Option(help="Table to write. The trait's totals and ldsc's files go beside it.")],
    options: ModelOptions,
) -> None:
    """Test each annotation over the baseline, alone and together with those of its kind."""
    from cisweave.heritability.regress import partition

    chromosomes, baseline, trait = chromosomes or AUTOSOMES, baseline or [], trait or bare_name(sumstats)
    names, munged = _names(baseline, annotations, chromosomes[0]), _read_munged(sumstats)
    fixed, tested = ([_scores(each, chromosomes, names[each]) for each in side] for side in (baseline, annotations))
    about = describe_stems(list({name: None for each in annotations for name in names[each]}), sets or [])
    shared, weighing = overlaps and read_shared(overlaps), read_ld_scores(weights, chromosomes, counted=False)
    with blaming(sumstats):
        found = partition(munged, weighing, fixed, tested, options, about=about, shared=shared)
    stem, tests = str(out).removesuffix(".tsv"), found.tests
    write_table(pd.concat([pd.Series(trait, tests.index, name="trait"), about.loc[tests.index], tests], axis=1), out)
    write_table(pd.DataFrame([{"trait": trait} | found.totals]), Path(f"{stem}.totals.tsv"))
    write_cell_types(
        tests[tests["model"] == "alone"].rename(about["annotation"]), Path(f"{stem}.cell_type_results.txt")
    )
    for name, model in found.models.items():
        write_categories(model, Path(f"{stem}.{file_stem(name)}.results"))
    for name, note in tests["note"][tests["z"].isna()].items():
        say(f"{about['annotation'][name]!r} has no result: {note}")


@app.verb
def gather(tables: Annotated[list[Path], Argument(help="Tables from `heritability regress`.")], *, out: Out) -> None:
    """Join the traits' tables, best first, or their totals."""
    write_table(gather_tables(tables, by="pvalue" if "pvalue" in Columns(tables[0]).names else "trait"), out)


def _names(baseline: list[str], annotations: list[str], chromosome: int) -> dict[str, list[str]]:
    """Name each prefix's columns. One that is just called L2 is base in a baseline, or else named after its file."""

    def read(prefix: str, default: str) -> list[str]:
        return [name or default for name in annotation_names(Path(chromosome_prefix(prefix, chromosome) + SCORES))]

    tested = {prefix: read(prefix, Path(prefix).name.strip(".@")) for prefix in annotations}
    taken = {name for own in tested.values() for name in own} - {BASE}
    return {each: [name + "_in_baseline" * (name in taken) for name in read(each, BASE)] for each in baseline} | tested


def _scores(prefix: str, chromosomes: list[int], names: list[str]) -> LdScores:
    scores = read_ld_scores(prefix, chromosomes)
    scores.scores.columns = scores.common.index = pd.Index(names)
    return scores


def _read_munged(path: Path) -> pd.DataFrame:
    if not {"SNP", "Z", "N"} <= set((table := Columns(path)).names):
        raise InputError("lacks SNP, Z or N", "Pass it through `cisweave heritability munge` first", path, 1)
    return pd.concat(table.pieces({"SNP": TEXT, "Z": NUMBER, "N": NUMBER})).dropna()
