"""The pipeline in the images that `make images` built, against the same run outside them."""

import json
import shlex
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from cisweave.launch import pipeline_folder
from containers.tags import PYTHON, TOOLS, image, locked
from tests.pipeline.runs import (
    CISWEAVE,
    ENGINE,
    LINEAGE,
    NEXTFLOW,
    SAME_BLAS,
    SMALL_STUDY,
    cells_of,
    copy_project,
    edit_lineage,
    launch,
    run_study,
    write_cells,
)

STRANGER = ["--user=54321:54321", "--read-only", "--network=none"] + ["--read-only-tmpfs=false"] * (ENGINE == "podman")

# What a cloud worker sees: copies of its inputs in a folder of its own, and no other file of the study.
WORKER = f"""
    process.scratch = true
    process.stageInMode = 'copy'
    process.beforeScript = 'umask 0; chmod 777 "$NXF_SCRATCH"'
    {ENGINE}.runOptions = '{" ".join(STRANGER)}'
    env.NUMBA_DEBUG_CACHE = 1
"""


def inside(tool, script):
    command = [ENGINE, "run", "--rm", *STRANGER, f"localhost/{image(tool)}", "bash", "-euc", script]
    return subprocess.check_output(command, text=True)


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    assert sys.version.startswith(PYTHON), "another Python locks other versions of the libraries than the images have"
    return launch([*CISWEAVE, "demo", "--outdir", "."], tmp_path_factory.mktemp("local")).files()


@pytest.fixture(scope="module")
def on_workers():
    # Nextflow mounts whatever folder holds both bin/ and a task's own, so they must have none in common.
    with TemporaryDirectory(dir="/var/tmp" if pipeline_folder().is_relative_to("/tmp") else "/tmp") as folder:
        Path(folder, "nextflow.config").write_text(SAME_BLAS + WORKER)
        yield launch([*NEXTFLOW, "run", pipeline_folder(), "-profile", f"test,{ENGINE}"], Path(folder))


def differing(files, others):
    return {name for name, _ in files.items() ^ others.items()}


def test_the_demo_gives_the_same_files_to_a_stranger_who_sees_only_staged_copies(local, on_workers):
    assert differing(on_workers.files(), local) == set()
    assert json.loads(on_workers.text("pipeline_info/versions.json"))["tools"]["cells"] == image("cells")
    for wrapper in on_workers.results.parent.glob("work/*/*/.command.run"):
        (command,) = (shlex.split(line) for line in wrapper.read_text().splitlines() if f"{ENGINE} run" in line)
        mounts = {value.partition(":")[0] for flag, value in pairwise(command) if flag == "-v"}
        assert mounts == {str(wrapper.parent), str(pipeline_folder() / "bin"), "$NXF_TASK_WORKDIR"}


def test_no_task_compiles_a_kernel(on_workers):
    said = "".join(path.read_text() for path in on_workers.results.parent.glob("work/*/*/.command.out"))
    assert "data loaded from" in said
    assert [line for line in said.splitlines() if "data saved to" in line] == []


@pytest.mark.parametrize("tool", TOOLS)
def test_an_image_holds_its_tool_at_the_recorded_versions_and_what_an_executor_needs(tool):
    assert f"Usage: cisweave {tool}" in inside(tool, f"type ps awk tee aws; cisweave-{tool} --help")
    listing = "import importlib.metadata as m; print(*(f'{d.name.lower()}=={d.version}' for d in m.distributions()))"
    installed = dict(each.split("==") for each in inside(tool, f'python3 -c "{listing}"').split())
    assert {name: locked()[name] for name in locked(f"image-{tool}")}.items() <= installed.items()
    assert ("igraph" in installed) == (tool in {"cells", "topics"})


def test_a_task_that_is_killed_for_its_memory_succeeds_with_more(tmp_path, write):
    write_cells(tmp_path, cells_of("ab"))
    config = write("tight.config", "process { withName: CLUSTER { memory = { task.attempt == 1 ? 30.MB : 1.GB } } }")
    run = run_study(SMALL_STUDY, tmp_path, "-profile", ENGINE, "-c", config)
    assert list(run.tasks().query("process == 'CLUSTER'")["exit"]) == [137, 0]


@pytest.mark.long
def test_edited_code_gets_a_new_image_and_reruns_its_tool(tmp_path, write):
    project = copy_project(tmp_path)
    write_cells(tmp_path, cells_of("ab"))
    command = [*NEXTFLOW, "run", project, "-params-file", write("study.yaml", SMALL_STUDY), "-profile", ENGINE]
    launch(command, tmp_path)
    edit_lineage(project)
    subprocess.run(["make", "images", "ONLY=lineage", f"PYTHON={sys.executable}"], cwd=project, check=True)
    run = launch([*command, "-resume"], tmp_path)
    assert run.executed() == LINEAGE | {"DRAW"}
    assert "a_hypo_edited" in set(run.table("lineage/cell_types/region_sets/a/cell_type_a.tsv")["name"])
