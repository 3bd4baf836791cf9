"""A command keeps to the CPUs that it is given, however many the machine has."""

import os
import subprocess
import sys
from pathlib import Path

import anndata
import pytest

# Prints how many of the command's threads used a twentieth of a second of CPU.
WATCHED = """
import atexit, glob, sys
from cisweave.cli import main
ticks = lambda path: sum(map(int, open(path).read().rpartition(")")[2].split()[11:13]))
atexit.register(lambda: print(sum(ticks(path) >= 5 for path in glob.glob("/proc/self/task/*/stat"))))
main(sys.argv[1:])
"""


@pytest.mark.skipif(not Path("/proc").exists() or os.cpu_count() < 2, reason="needs Linux and two CPUs")
def test_one_thread_means_one_and_more_give_the_same(tmp_path, rng):
    layers = {"mc_CG": rng.binomial(20, rng.uniform(0.2, 0.8, 2000), (1000, 2000))}
    layers["cov_CG"] = layers["mc_CG"] * 0 + 20
    bins = anndata.AnnData(layers=layers | {"mc_CH": layers["mc_CG"], "cov_CH": layers["cov_CG"]}, shape=(1000, 2000))
    bins.var["chrom"] = "chr1"
    bins.write_h5ad(tmp_path / "bins.h5ad")

    def busy_threads(threads):
        command = [
            sys.executable,
            "-c",
            WATCHED,
            "cells",
            "cluster",
            "bins.h5ad",
            "--threads",
            threads,
            "--out",
            threads,
        ]
        return int(subprocess.check_output(command, cwd=tmp_path, env=os.environ | {"OMP_NUM_THREADS": "8"}))

    assert busy_threads("1") == 1
    assert busy_threads("2") > 1
    assert (tmp_path / "1/clusters.tsv").read_text() == (tmp_path / "2/clusters.tsv").read_text()
