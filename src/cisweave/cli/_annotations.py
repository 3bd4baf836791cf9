"""cisweave heritability: the verbs that go from regions and a panel to LD scores."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
from typer import Argument, Option

from cisweave.cli.tool import OutFolder, Sets, blaming, say, spare
from cisweave.core.builds import canonical
from cisweave.core.errors import InputError
from cisweave.core.names import chromosome_key
from cisweave.core.panel import chromosome_prefix
from cisweave.core.region_set import RegionSet
from cisweave.heritability.annotate import Annotator
from cisweave.heritability.ld import ld_scores
from cisweave.heritability.options import SetOptions, WindowOptions
from cisweave.heritability.reference import frequencies, regression_snps
from cisweave.heritability.reference import weights as weights_of
from cisweave.heritability.sets import carry_over, stratify
from cisweave.io.annotations import ANNOTATIONS, read_annotations, write_annotations
from cisweave.io.bed import read_features, require_of_build
from cisweave.io.chain import read_chain, require_direction
from cisweave.io.large_tables import write_columns
from cisweave.io.ld_scores import SCORES, read_snp_list, write_ld_scores
from cisweave.io.plink import last_snps, read_bim, read_plink
from cisweave.io.region_sets import read_region_sets, write_region_sets
from cisweave.io.tables import write_table

AUTOSOMES = list(range(1, 23))

Panel = Annotated[str, Argument(help="Prefix of a PLINK .bed, .bim and .fam.")]
More = Annotated[list[Path] | None, Argument(hidden=True)]
Regions = Annotated[list[Path] | None, Option(help="BED files, or manifests of region sets.")]
Chromosomes = Annotated[list[int] | None, Option(min=1, help="Chromosome to use; by default, 1 to 22.")]
PanelBuild = Annotated[str, Option(help="Genome build of the panel.")]
OutPrefix = Annotated[str, Option(help="Prefix of the files to write.")]


def sets(
    files: Sets,
    *,
    build: Annotated[str, Option(help="Genome build of the peaks, and of sets that declare none.")] = "",
    panel_build: PanelBuild = "",
    chain: Annotated[Path | None, Option(help="Chain file from that build to the panel's.")] = None,
    adult_peaks: Annotated[list[Path] | None, Option(help="Open chromatin, to split the DMRs by.")] = None,
    fetal_peaks: Annotated[list[Path] | None, Option(help="One fetal sample's open chromatin.")] = None,
    out: OutFolder,
    options: SetOptions,
) -> None:
    """Make the sets to test, as BED files beside sets.tsv: DMRs split by their chromatin, and all lifted and padded."""
    given = [replace(each, build=each.build or build) for each in _read_sets(files, build)]
    for each in given:
        spare([*files, *(path.with_name(f"{each.stem}.bed") for path in files)], out / f"{each.stem}.bed")
    adult, fetal = ([_peaks(path, build) for path in paths or []] for paths in (adult_peaks, fetal_peaks))
    if chain:
        with blaming(chain):
            require_direction(chain, build, panel_build)
    ready, losses = carry_over(stratify(given, adult, fetal), panel_build, chain and read_chain(chain), options)
    write_region_sets(ready, out / "sets.tsv")
    if len(losses):
        write_table(losses, out / "lifting.tsv")
        say(f"{losses['lifted'].sum()} of {losses['regions'].sum()} regions lifted")


def annotate(
    panel: Annotated[str, Argument(help="Prefix of the panel's .bim files, up to the chromosome.")],
    more: More = None,
    *,
    regions: Regions = None,
    chromosomes: Chromosomes = None,
    panel_build: PanelBuild = "",
    out: OutPrefix,
) -> None:
    """Mark all SNPs, and those in each region set, in an .annot.gz for each chromosome."""
    annotator = Annotator(_read_sets((regions or []) + (more or []), panel_build, only=True))
    for chromosome in chromosomes or AUTOSOMES:
        snps = read_bim(path := Path(chromosome_prefix(panel, chromosome) + ".bim"))
        for line, name in snps["CHR"].drop_duplicates().items():
            if chromosome_key(name) != str(chromosome):
                raise InputError(f"has a SNP of chromosome {name!r}", f"Give just chromosome {chromosome}", path, line)
        write_annotations(annotator.annotate(snps), Path(chromosome_prefix(out, chromosome) + ANNOTATIONS))


def ldscore(
    panel: Panel,
    more: More = None,
    *,
    regions: Regions = None,
    annot: Annotated[Path | None, Option(help="An .annot.gz of this panel, in place of regions.")] = None,
    snps: Annotated[Path | None, Option(help="Score only these SNPs: a list, or a table such as the weights.")] = None,
    out: OutPrefix,
    options: WindowOptions,
    threads: int,
) -> None:
    """Compute LD scores of all SNPs, and of those in each region set but the hypermethylated DMRs."""
    if annot and (regions or more):
        raise InputError("both --annot and --regions are given", "Keep one")
    spare([snps] if snps else [], Path(out + SCORES))
    genotypes, wanted = read_plink(panel), read_snp_list(snps)["SNP"] if snps else None
    if annot:
        marks = read_annotations(annot, exact=False)
    else:
        marks = Annotator(_read_sets((regions or []) + (more or []))).annotate(genotypes.snps)
        write_annotations(marks, Path(out + ANNOTATIONS))
    with blaming(Path(f"{panel}.bim")):
        write_ld_scores(ld_scores(genotypes, marks, wanted, options, threads=threads), out)


def reference(
    panel: Panel,
    *,
    snps: Annotated[list[Path] | None, Option(help="A list or table that the regression's SNPs must be in.")] = None,
    weights: Annotated[bool, Option(help="Whether to compute their weights.")] = True,
    panel_build: PanelBuild = "",
    out: OutPrefix,
    options: WindowOptions,
) -> None:
    """Write a panel's allele frequencies (.frq.gz), the regression's SNPs (.snps.gz) and their weights."""
    for suffix in (SCORES, ".frq.gz", ".snps.gz"):
        spare(snps or [], Path(out + suffix))
    genotypes, bim = read_plink(panel), Path(f"{panel}.bim")
    require_of_build(last_snps(genotypes.snps), panel_build, bim)
    frequency = frequencies(genotypes)
    with blaming(bim):
        chosen = regression_snps(genotypes.snps, frequency, [read_snp_list(path)["SNP"] for path in snps or []])
        if weights:
            write_ld_scores(weights_of(genotypes, chosen, options), out)
    write_columns([genotypes.snps[["CHR", "SNP", "A1", "A2"]].assign(FRQ=frequency)], Path(f"{out}.frq.gz"))
    write_columns([genotypes.snps[chosen].drop(columns="CM")], Path(f"{out}.snps.gz"))
    say(f"{np.count_nonzero(chosen)} of {len(chosen)} SNPs are for the regression")


def _read_sets(paths: list[Path], build: str = "", *, only: bool = False) -> list[RegionSet]:
    """Read sets, held to their declared build or else to this one. With `only`, they may declare no other."""
    found = []
    for path in paths:
        for each in read_region_sets(path):
            if only and each.build and build and canonical(each.build) != canonical(build):
                problem = f"the set {each.name!r} is of {each.build!r}, but the panel is of {build!r}"
                raise InputError(problem, "Lift it with `cisweave heritability sets`", path)
            if not (only and each.build):  # padding may reach past a chromosome's end
                source = path.with_name(f"{each.stem}.bed") if path.suffix == ".tsv" else path
                require_of_build(each.regions, each.build or build, source)
            found += [each] if each.direction != "hyper" else []
    return found


def _peaks(path: Path, build: str) -> pd.DataFrame:
    require_of_build(peaks := read_features(path), build, path)
    return peaks


VERBS = sets, annotate, ldscore, reference
