"""Resuming a small study of methylomes. The demo's tests resume the other stages."""

import os
import shutil
import signal
import subprocess

import pytest

from cisweave.launch import pipeline_folder
from tests.pipeline.runs import (
    CHECKS,
    CISWEAVE,
    LINEAGE,
    NEXTFLOW,
    SMALL_STUDY,
    Run,
    cells_of,
    copy_project,
    edit_lineage,
    environment,
    launch,
    run_study,
    write_cells,
)

CELLS = cells_of("abaab")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("study")


@pytest.fixture(scope="module")
def expected(folder):
    """Give the files of a run that nothing disturbed."""
    write_cells(folder, CELLS)
    return run_study(SMALL_STUDY, folder).files()


def test_a_changed_option_never_gives_the_old_result(folder, expected):
    def dmrs(*options, earlier=frozenset()):
        run = run_study(SMALL_STUDY, folder, "-resume", *options)
        assert run.executed() == CHECKS | {"CALL_DMRS", "DRAW"} | earlier
        return run.bed("lineage/nodes/node1/dmrs.bed")

    # The same value under another name, and a `false` that newer Nextflow passes on as text.
    assert len(dmrs("--lineage.min_sites", "200")) == 0
    assert len(dmrs("--lineage.max_gap", "200")) == 2
    merged = expected["lineage/nodes/node1/dmrs.bed"].decode().split()
    assert dmrs("--lineage.merge_strands", "false", earlier={"SPLIT_CPGS", "TEST_CPGS"})["end"][0] == int(merged[2]) - 1


def test_edited_code_reruns_its_tool(folder, expected):
    project = copy_project(folder)
    edit_lineage(project)
    run_study(SMALL_STUDY, folder, "-resume")
    command = [*NEXTFLOW, "run", pipeline_folder(), "-params-file", folder / "study.yaml", "-resume"]
    run = launch(command, folder / "launch", PYTHONPATH=str(project / "src"))
    assert "a_hypo_edited" in set(run.table("lineage/cell_types/region_sets/a/cell_type_a.tsv")["name"])
    assert run.executed() == LINEAGE | {"DRAW"}


def test_a_preview_or_a_stub_run_leaves_the_results_alone(folder, expected):
    run = run_study(SMALL_STUDY, folder, "-resume")
    run_study(SMALL_STUDY, folder, "-preview")
    run_study(SMALL_STUDY, folder, "-stub", "-resume")
    assert (run.results / "stub/lineage/nodes.json").exists()
    shutil.rmtree(run.results / "stub")
    assert run.files() == expected


def test_only_added_cells_are_counted_wherever_their_rows_stand(tmp_path, expected):
    write_cells(tmp_path, [CELLS[4], CELLS[1], CELLS[3]])  # a whole batch, and part of one
    run_study(SMALL_STUDY, tmp_path)
    write_cells(tmp_path, CELLS)
    run = run_study(SMALL_STUDY, tmp_path, "-resume")
    (task,) = run.tasks().query("process == 'COUNT_METHYLOMES'")["hash"]
    assert sorted(path.name for path in tmp_path.glob(f"launch/work/{task}*/cell*/*")) == ["0.allc", "2.allc"]
    assert run.files() == expected


def test_a_killed_run_leaves_only_whole_files_and_resumes_to_the_same(tmp_path, write, expected):
    write_cells(tmp_path, CELLS)
    command = [*CISWEAVE, "run", write("study.yaml", SMALL_STUDY), "-resume"]
    for process in ["READ_SHEETS", "COUNT_METHYLOMES", "POOL_GROUP", "CALL_DMRS"]:
        with subprocess.Popen(
            command, cwd=tmp_path, env=environment(), stdout=subprocess.PIPE, text=True, start_new_session=True
        ) as running:
            assert any("Submitted" in line and process in line for line in running.stdout)
            os.killpg(running.pid, signal.SIGKILL)
        assert Run(1, "", tmp_path / "results").files().items() <= expected.items()

    # As if the last kill had come in the middle of a copy.
    copy = tmp_path / "results/pipeline_info/in_progress/matrix/counts.h5mu"
    os.truncate(copy, copy.stat().st_size // 2)
    run = launch(command, tmp_path)
    assert run.files() == expected
    assert not copy.exists()
    assert "CLUSTER" not in run.executed()
