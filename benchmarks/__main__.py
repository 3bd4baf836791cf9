"""Runs the benchmarks that are named, or all those of speed, and prints Markdown tables."""

import importlib
import os
import sys
import tempfile
from pathlib import Path

from cisweave.cli import THREAD_VARIABLES

SPEED = ["job", "peer", "peer, CPU s", "cisweave, CPU s", "ratio", "target", "agreement"]
DEFAULT = ["fragments", "sampler", "counting", "merging", "consensus", "dmrs", "scanning", "enrichment", "ld_scores"]
DEFAULT += ["munging"]

if __name__ == "__main__":
    os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))
    shown = None
    for name in sys.argv[1:] or DEFAULT:
        benchmark = importlib.import_module(f"benchmarks.{name}")
        if (columns := getattr(benchmark, "COLUMNS", SPEED)) != shown:
            print(f"\n| {' | '.join(shown := columns)} |\n{'|---' * len(columns)}|")
        with tempfile.TemporaryDirectory() as folder:
            for row in benchmark.measure(Path(folder)):
                print(f"| {' | '.join(row)} |" if isinstance(row, list) else row, flush=True)
