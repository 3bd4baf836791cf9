"""Munging a GWAS of ten million rows, against pyldsc and ldsc."""

import gzip
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyldsc

from benchmarks.panels import REGRESSION_SHARE, genome_snps, write_gwas
from benchmarks.timing import Result, time_command, time_peer, timed
from cisweave.io.large_tables import write_columns


def measure(folder: Path) -> Iterator[Result]:
    """Time the pipeline's job, which keeps the regression's SNPs, and then keeping all."""
    rng = np.random.default_rng(1)
    snps = genome_snps(10_000_000, rng)
    write_gwas(snps, rng.normal(size=len(snps)), folder / "gwas.txt.gz", rng)
    listed = snps[(rng.random(len(snps)) < REGRESSION_SHARE) & snps["A2"].isin(["C", "G"])]
    write_columns([listed[["SNP", "A1", "A2"]]], folder / "list.txt")
    (folder / "gwas.txt").write_bytes(gzip.decompress((folder / "gwas.txt.gz").read_bytes()))  # ldsc fails on gzip
    for job, given in {"for the regression's SNPs": f"{folder}/list.txt", "keeping every SNP": None}.items():
        ours = time_command(f"heritability munge gwas.txt --out ours.gz{f' --snps {given}' if given else ''}", folder)
        call = partial(pyldsc.munge_sumstats, f"{folder}/gwas.txt", f"{folder}/pyldsc", merge_alleles=given)
        script = f"munge_sumstats.py --sumstats gwas.txt --out ldsc{f' --merge-alleles {given}' if given else ''}"
        for peer, theirs in {"pyldsc": timed(call, repeats=1)[0], "ldsc": time_peer(script, folder)}.items():
            own, other = (pd.read_csv(folder / name, sep="\t").dropna() for name in ("ours.gz", f"{peer}.sumstats.gz"))
            both = own.merge(other, on="SNP", how="outer")
            same = ((both["Z_x"] - both["Z_y"]).abs() < 0.0011).sum()
            yield Result(f"munging 10 M rows, {job}", peer, theirs, ours, 10, f"{same:,} of {len(both):,} Z equal")
