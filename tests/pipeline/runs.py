"""Runs the real pipeline, as a user would."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import yaml

from cisweave.launch import pipeline_folder
from tests.builders import allc_text, sites, table

CHECKS = {"CHECK_PARAMETERS", "READ_SHEETS", "FIRST_LOOK"}
ENGINE = os.environ.get("ENGINE") or ("docker" if shutil.which("docker") else "podman")
CISWEAVE = [sys.executable, "-m", "cisweave"]
NEXTFLOW = [sys.executable, "-c", "import sys, cisweave.launch as launch; sys.exit(launch.nextflow(sys.argv[1:]))"]
LINEAGE = {"BUILD_TREE", "SPLIT_CPGS", "TEST_CPGS", "CALL_DMRS"}
SMALL_STUDY = """genome: {chrom_sizes: sizes}
methylomes: {cells: cells.tsv, batch_size: 2}
cells: {labels: type}
lineage: {min_cells: 1}
"""

# BLAS rounds differently from one of its kernels to the next, so a choice of kernel here has to hold there too.
SAME_BLAS = f"{ENGINE}.envWhitelist = 'OPENBLAS_CORETYPE,OPENBLAS_L2_SIZE'"


@dataclass
class Run:
    status: int
    printed: str
    results: Path

    def table(self, name, **choices):
        return table(self.results / name, **choices)

    def bed(self, name, *more):
        columns = ["chrom", "start", "end", *more]
        return self.table(name, names=columns, usecols=range(len(columns)))

    def text(self, name):
        return (self.results / name).read_text("utf-8")

    def tasks(self):
        """Give the trace of the tasks that ran, and were not taken from the cache, each with its process and tag."""
        trace = self.table("pipeline_info/trace.tsv").query("status != 'CACHED'")
        return trace.join(trace["name"].str.extract(r"(?P<process>\w+)(?: \((?P<tag>.*)\))?$"))

    def executed(self):
        return set(self.tasks()["process"])

    def files(self):
        names = [path.relative_to(self.results) for path in self.results.rglob("*") if path.is_file()]
        names = [name for name in names if name.parts[0] not in {"pipeline_info", "simulated"}]
        return {str(name): (self.results / name).read_bytes() for name in names}


def environment(**more):
    """Give the variables of a shell in which no Python environment is activated."""
    path = os.pathsep.join(each for each in os.get_exec_path() if each != str(Path(sys.executable).parent))
    return {**os.environ, "PATH": path, "NXF_ANSI_LOG": "false", **more}


def launch(command, folder, *, succeeds=True, **variables):
    """Run a command that starts Nextflow."""
    folder.mkdir(exist_ok=True)
    done = subprocess.run(
        command, cwd=folder, env=environment(**variables), capture_output=True, text=True, check=False
    )
    run = Run(done.returncode, done.stdout + done.stderr, folder / "results")
    assert (run.status == 0) == succeeds, run.printed
    assert "Traceback" not in run.printed
    assert "undefined parameter" not in run.printed
    return run


def run_study(parameters, folder, *options, succeeds=True):
    """Write a parameter file, given as text or as sections, and run it from another folder."""
    study, text = folder / "study.yaml", parameters if isinstance(parameters, str) else yaml.safe_dump(parameters)
    if not study.exists() or study.read_text("utf-8") != text:
        study.write_text(text, "utf-8")
    return launch([*CISWEAVE, "run", study, *options], folder / "launch", succeeds=succeeds)


def write_cells(folder, cells):
    """Write the small study's cells, given as name, type, file and the 5 kb stretch that is unmethylated."""
    files = {"sizes": "chr1\t50000\n"}
    for _, _, file, stretch in cells:
        calls = [(position, 20 * (position // 5000 != stretch), 20) for position in range(0, 50_000, 50)]
        files[file] = allc_text("chr1", sites(*calls))
    for name, text in files.items():
        if not (folder / name).exists():
            (folder / name).write_text(text)
    rows = ["\t".join(cell[:3]) + "\n" for cell in cells]
    (folder / "cells.tsv").write_text("cell\ttype\tallc\n" + "".join(rows), "utf-8")


def cells_of(types):
    """Describe a cell for each letter, whose type is that letter."""
    return [(f"cell{number}", name, f"{number}.allc", "abc".index(name)) for number, name in enumerate(types)]


def copy_project(folder):
    """Copy what runs the pipeline and builds its images, to be edited, and give the copy."""
    for name in ["bin", "conf", "containers", "modules", "src"]:
        shutil.copytree(pipeline_folder() / name, folder / "project" / name)
    for path in filter(Path.is_file, pipeline_folder().iterdir()):
        shutil.copy2(path, folder / "project")
    return folder / "project"


def edit_lineage(project):
    """Change the lineage tool's library so that its results show it: `a_hypo` becomes `a_hypo_edited`."""
    source = project / "src/cisweave/lineage/sets.py"
    source.write_text(source.read_text().replace("_{direction}", "_{direction}_edited"))
