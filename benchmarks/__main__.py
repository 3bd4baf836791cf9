"""Runs the benchmarks that are named, or all, and prints a Markdown table."""

import importlib
import os
import sys
import tempfile
from pathlib import Path

from cisweave.cli import THREAD_VARIABLES

os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))

print("| job | peer | peer, CPU s | cisweave, CPU s | ratio | target | agreement |\n|---|---|---|---|---|---|---|")
for name in sys.argv[1:] or ["fragments", "sampler", "counting", "dmrs", "scanning", "ld_scores"]:
    with tempfile.TemporaryDirectory() as folder:
        for result in importlib.import_module(f"benchmarks.{name}").measure(Path(folder)):
            print(result, flush=True)
