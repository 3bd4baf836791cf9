"""Runs the real pipeline, as a user would."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import yaml

from tests.builders import table

CHECKS = {"CHECK_PARAMETERS", "READ_SHEETS", "FIRST_LOOK"}  # these run every time


@dataclass
class Run:
    status: int
    printed: str
    results: Path

    def table(self, name, **choices):
        return table(self.results / name, **choices)

    def executed(self):
        """Give the names of the processes that ran, and were not taken from the cache."""
        trace = self.table("pipeline_info/trace.tsv")
        return set(trace["name"][trace["status"] != "CACHED"].str.extract(r"(\w+)(?: \(|$)")[0])

    def files(self):
        listed = [path for path in self.results.rglob("*") if path.is_file() and path.parent.name != "pipeline_info"]
        return {str(path.relative_to(self.results)): path.read_bytes() for path in listed}


def launch(command, folder, *, succeeds=True):
    """Run a command that starts Nextflow, with no Python environment activated."""
    folder.mkdir(exist_ok=True)
    path = os.pathsep.join(each for each in os.get_exec_path() if each != str(Path(sys.executable).parent))
    environment = {**os.environ, "PATH": path, "NXF_ANSI_LOG": "false"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    run = Run(done.returncode, done.stdout + done.stderr, folder / "results")
    assert (run.status == 0) == succeeds, run.printed
    assert "Traceback" not in run.printed
    return run


def run_study(parameters, folder, *options, succeeds=True):
    """Write a parameter file, given as text or as sections, and run it from another folder."""
    study = folder / "study.yaml"
    study.write_text(parameters if isinstance(parameters, str) else yaml.safe_dump(parameters), "utf-8")
    return launch([sys.executable, "-m", "cisweave", "run", study, *options], folder / "launch", succeeds=succeeds)
