"""The command line: `cisweave <tool> <verb>`. Only the tool that is called is imported."""

import importlib
import os
import sys

from cisweave import __version__
from cisweave.core.errors import BAD_INPUT, InputError

TOOLS = {
    "run": "Run the pipeline on a study's parameter file.",
    "demo": "Simulate a small study, and run every stage on it.",
    "simulate": "Only simulate that study.",
    "study": "Check a study's parameters, sheets and inputs.",
    "reads": "Turn aligned reads into fragments, and Bismark's calls into ALLC.",
    "matrix": "Count fragments or methylation calls into cells x features.",
    "topics": "Fit, choose and interpret topic models.",
    "cells": "Find cell types from methylomes.",
    "groups": "Pool cells into pseudobulks, peaks and tracks.",
    "lineage": "Build the tree of cell types, and call DMRs.",
    "motifs": "Scan for motifs, and test their enrichment.",
    "selex": "Rank factors by their sensitivity to methylation.",
    "heritability": "Partition a trait's heritability over region sets.",
    "report": "Draw figures from the other tools' tables.",
}
OUT_OF_MEMORY = 137  # as if the kernel had killed the task, so that the pipeline retries it with more
THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def main(arguments: list[str] | None = None) -> None:
    """Run a tool. Bad input ends it with a message and status 65."""
    tool, *rest = (sys.argv[1:] if arguments is None else arguments) or ["--help"]
    if tool == "--version":
        print(f"cisweave {__version__}")
    elif tool not in TOOLS:
        listing = "".join(f"  {name:<14}{summary}\n" for name, summary in TOOLS.items())
        print(f"Usage: cisweave TOOL [VERB] [OPTIONS]\n\nTools:\n{listing}\nEach takes --help.")
        sys.exit(0 if tool in {"--help", "-h"} else f"error: there is no tool {tool!r}")
    else:
        # Before NumPy loads, or its BLAS starts a thread on every core of a shared machine. BLAS never gets more,
        # since its rounding changes with their number: --threads goes to blocks of work that are the same for any.
        os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))
        try:
            importlib.import_module(f"cisweave.cli.{tool}").app(rest, prog_name=f"cisweave {tool}")
        except InputError as error:
            print(f"error: {error}", file=sys.stderr)
            sys.exit(BAD_INPUT)
        except MemoryError:
            print("error: out of memory", file=sys.stderr)
            sys.exit(OUT_OF_MEMORY)
        except OSError as error:
            sys.exit(f"error: {error}")
