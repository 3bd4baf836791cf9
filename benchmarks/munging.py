"""Munging a GWAS of ten million rows, against pyldsc."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyldsc

from benchmarks.panels import REGRESSION_SHARE, genome_snps, write_gwas
from benchmarks.timing import Result, time_command, timed
from cisweave.io.large_tables import write_columns


def measure(folder: Path) -> Iterator[Result]:
    """Time the pipeline's job, which keeps the regression's SNPs, and then keeping all."""
    rng = np.random.default_rng(1)
    snps = genome_snps(10_000_000, rng)
    write_gwas(snps, rng.normal(size=len(snps)), folder / "gwas.txt.gz", rng)
    listed = snps[(rng.random(len(snps)) < REGRESSION_SHARE) & snps["A2"].isin(["C", "G"])]
    write_columns([listed[["SNP", "A1", "A2"]]], folder / "list.txt")
    for job, given in {"for the regression's SNPs": folder / "list.txt", "keeping every SNP": None}.items():
        peer = partial(pyldsc.munge_sumstats, str(folder / "gwas.txt.gz"), str(folder / "peer"))
        theirs, expected = timed(partial(peer, merge_alleles=given and str(given)), repeats=1)
        ours = time_command(
            f"heritability munge gwas.txt.gz {f'--snps {given}' if given else ''} --out ours.gz", folder
        )
        both = pd.read_csv(folder / "ours.gz", sep="\t").merge(expected.dropna(), on="SNP", how="outer")
        same = (both["Z_x"] - both["Z_y"]).abs() < 0.001
        yield Result(
            f"munging 10 M rows, {job}", "pyldsc", theirs, ours, 10, f"{same.sum():,} of {len(both):,} Z equal"
        )
