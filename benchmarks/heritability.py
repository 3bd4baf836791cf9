"""Time and memory of a whole heritability study: 100 annotations, a baseline of 53, and 16 traits."""

import multiprocessing
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from benchmarks.panels import REGRESSION_SHARE, SPACING, genome_snps, write_gwas, write_panel
from benchmarks.scale import run_step
from cisweave.core.intervals import region_table
from cisweave.core.panel import LdScores, in_mhc
from cisweave.core.region_set import RegionSet
from cisweave.io.large_tables import write_columns
from cisweave.io.ld_scores import read_ld_scores, write_ld_scores
from cisweave.io.region_sets import write_region_sets

COLUMNS = ["step", "CPU s", "peak GB", "times in the study", "CPU minutes"]
SNPS, COPIES, SETS, BASELINE, TRAITS, LIMIT, MINUTES = 10_000_000, 79, 100, 52, 16, 8, 30  # a copy has 10,701 SNPs


def measure(folder: Path) -> Iterator[list[str]]:
    """Run the steps that take one chromosome on one as large as the largest, and the others at their whole size."""
    chromosomes, total = SNPS / _elsewhere(_write_chromosome, folder), 0.0
    scores = "--baseline {0}baseline. --annotations {0}sets."
    every = " ".join(f"--chromosomes {number + 1}" for number in range(round(chromosomes)))
    steps = [
        ("sets regions/sets.tsv --out sets", 1),
        ("reference panel.1 --snps list.txt --out reference.1", chromosomes),
        (f"annotate panel. --regions sets/sets.tsv {every} --out sets.", 1),
        (f"annotate panel. --regions baseline/sets.tsv {every} --out baseline.", 1),
        ("ldscore panel.1 --annot sets.1.annot.gz --snps list.txt --out sets.1", chromosomes),
        ("ldscore panel.1 --annot baseline.1.annot.gz --snps list.txt --out baseline.1", chromosomes),
        (f"overlaps {scores.format('')} --frequencies reference. --chromosomes 1 --out overlaps.tsv", chromosomes),
        ("munge gwas.txt.gz --snps all/list.txt --min-info 0 --min-maf 0 --out trait.gz", TRAITS),
        (
            f"regress trait.gz {scores.format('all/')} --weights all/reference. --overlaps overlaps.tsv --out t.tsv",
            TRAITS,
        ),
    ]
    for step, times in steps:
        if step.startswith("munge"):
            snps = _elsewhere(_write_genome, folder)
        row = run_step(f"heritability {step}", folder, LIMIT)
        total += (minutes := float(row[1]) * times / 60)
        yield [*row, f"{times:.3g}", f"{minutes:.1f}"]
    yield [f"all, for {snps:,} SNPs in the regression", "", "", "", f"{total:.1f}" + ", missed" * (total >= MINUTES)]


def _elsewhere(write: Callable[[Path], int], folder: Path) -> int:
    """Make inputs in another process, since a child starts with its parent's peak memory."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(write, (folder,))


def _write_chromosome(folder: Path) -> int:
    rng = np.random.default_rng(1)
    snps = write_panel(str(folder / "panel.1"), COPIES, rng)
    write_columns([snps[rng.random(len(snps)) < REGRESSION_SHARE][["SNP"]]], folder / "list.txt")
    for number in range(1, round(SNPS / len(snps))):
        write_columns([snps.assign(CHR=number + 1)], folder / f"panel.{number + 1}.bim", header=False)
    for name, count in {"regions": SETS, "baseline": BASELINE}.items():
        sets = []
        for number, size in enumerate(np.geomspace(20_000, 400_000, count).astype(int)):
            chromosome, start = np.divmod(np.sort(rng.integers(SNPS * SPACING, size=size)), len(snps) * SPACING)
            sets.append(RegionSet(f"{name}{number}", "user", region_table(chromosome + 1, start, start + 500)))
        write_region_sets(sets, folder / name / "sets.tsv")
    return len(snps)


def _write_genome(folder: Path) -> int:
    """Deal copies of the chromosome's scores out to 1.2 M SNPs, which a GWAS of all has too."""
    rng, whole = np.random.default_rng(2), folder / "all"
    snps = genome_snps(SNPS, rng)
    is_listed = snps["A2"].ne("T") & ~in_mhc(snps) & (rng.random(SNPS) < REGRESSION_SHARE * 6 / 5)
    write_columns([listed := snps[is_listed].reset_index(drop=True)], whole / "list.txt")
    for name in ("sets", "baseline", "reference"):
        scores = read_ld_scores(str(folder / f"{name}."), [1])
        for chromosome, own in listed.groupby("CHR"):
            rows = scores.scores.take(own.index % len(scores.scores))
            write_ld_scores(
                LdScores(own[["CHR", "SNP", "BP"]], rows, scores.common / 22), f"{whole}/{name}.{chromosome}"
            )
    write_gwas(snps, rng.normal(0, 1.1, SNPS), folder / "gwas.txt.gz", rng)
    return len(listed)
