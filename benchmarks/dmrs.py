"""DMRs among simulated samples, as whole commands, against methylpy."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.methylomes import write_pseudobulks
from benchmarks.timing import Result, time_command, time_in_process, time_peer

JOBS = [(2, 500_000, 30), (4, 100_000, 15), (2, 30_000, 200)]  # samples, sites and depth


def measure(folder: Path) -> Iterator[Result]:
    """Time both commands, and hold the differential sites of each against the planted ones."""
    for samples, sites, depth in JOBS:
        names = [f"s{number}" for number in range(samples)]
        planted = write_pseudobulks([folder / f"{name}.tsv.gz" for name in names], 1, sites, depth)
        files = " ".join(f"{name}.tsv.gz" for name in names)
        theirs = time_peer(
            f"methylpy DMRfind --allc-files {files} --samples {' '.join(names)} --mc-type CGN --chroms 1 --num-procs 1"
            " --seed 1 --output-prefix peer",
            folder,
        )
        whole, ours = (time(f"lineage dmr {files} --out .", folder) for time in (time_command, time_in_process))
        found = [
            pd.read_csv(folder / "rms_results.tsv.gz", sep="\t")["pos"] - 1,
            pd.read_csv(folder / "peer_rms_results_collapsed.tsv.DMS.bed", sep="\t", header=None)[1],
        ]
        true = [np.isin(each, planted).sum() for each in found]
        own, peer = (f"{count:,} with {len(each) - count} false" for count, each in zip(true, found, strict=True))
        job, agreement = f"DMRs, {samples} x {sites:,} sites at {depth}x", f"of {len(planted):,} planted sites, {own}"
        yield Result(
            job, "methylpy", theirs - time_peer("methylpy --help", folder), ours, 200, f"{agreement}; methylpy {peer}"
        )
        yield Result("the same, with start-up", "methylpy", theirs, whole, None, "")
