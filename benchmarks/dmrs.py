"""DMRs between two simulated samples, as whole commands, against methylpy."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.timing import Result, time_command, time_peer
from cisweave.core.cytosines import CONTEXTS, SITE
from cisweave.io.allc_writer import write_allc

SITES, DEPTH = 500_000, 30


def measure(folder: Path) -> Iterator[Result]:
    """Time both commands, and hold the differential sites of each against the planted ones."""
    rng = np.random.default_rng(1)
    positions, usual = np.cumsum(rng.integers(2, 200, SITES)), rng.beta(8, 2, SITES)
    is_planted = np.repeat(rng.random(SITES // 10) < 0.03, 10)
    for name, levels in {"a": usual, "b": np.where(is_planted, usual / 4, usual)}.items():
        sites = np.zeros(SITES, SITE)
        sites["position"], sites["context"] = positions, CONTEXTS.index("CGA")
        sites["coverage"] = rng.poisson(DEPTH, SITES)
        sites["methylated"] = rng.binomial(sites["coverage"], levels)
        write_allc([("1", sites)], folder / f"{name}.tsv.gz")

    ours = time_command("lineage dmr a.tsv.gz b.tsv.gz --out .", folder)
    theirs = time_peer(
        "methylpy DMRfind --allc-files a.tsv.gz b.tsv.gz --samples a b --mc-type CGN --chroms 1 --num-procs 1"
        " --seed 1 --output-prefix peer",
        folder,
    )
    found = [
        pd.read_csv(folder / "sites.tsv.gz", sep="\t")["start"],
        pd.read_csv(folder / "peer_rms_results_collapsed.tsv.DMS.bed", sep="\t", header=None)[1],
    ]
    true, false = ([sum(each.isin(positions[side])) for each in found] for side in (is_planted, ~is_planted))
    agreement = f"of {is_planted.sum():,} planted sites, {true[0]:,} with {false[0]} false"
    job = f"DMRs, {SITES:,} sites at {DEPTH}x"
    yield Result(job, "methylpy", theirs, ours, 100, f"{agreement}; methylpy {true[1]:,} with {false[1]}")
