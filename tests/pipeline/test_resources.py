"""What tasks ask for, and which failures are tried again. The tasks are stubs."""

import re

import pytest

from cisweave.launch import pipeline_folder
from tests.pipeline.runs import NEXTFLOW, SMALL_STUDY, cells_of, launch, run_study, write_cells

FAILING = 'process { withName: CLUSTER { beforeScript = { "(exit ${STATUSES[task.attempt - 1]})" } } }'


@pytest.fixture
def fail_clustering(tmp_path, write):
    """Run the small study, ending CLUSTER's first attempts with these exit statuses."""

    def run(statuses, *options, succeeds):
        write_cells(tmp_path, cells_of("ab"))
        config = FAILING.replace("STATUSES", str([*statuses, 0]))
        options = ["-stub", "-c", write("failing.config", config), *options]
        return run_study(SMALL_STUDY, tmp_path, *options, succeeds=succeeds).tasks().query("process == 'CLUSTER'")

    return run


def test_a_killed_task_gets_more_memory_up_to_the_cap(fail_clustering):
    attempts = fail_clustering([137, 143], "--max_memory_gb", "9.5", succeeds=True)
    assert list(attempts["memory"]) == ["8 GB", "9.5 GB", "9.5 GB"]


def test_bad_input_is_not_tried_again(fail_clustering):
    assert list(fail_clustering([65], succeeds=False)["exit"]) == [65]


def test_the_test_profile_stubs_every_stage_with_no_parameter_file(tmp_path):
    run = launch([*NEXTFLOW, "run", pipeline_folder(), "-profile", "test", "-stub"], tmp_path)
    assert {"SIMULATE", "SELECT", "CALL_DMRS", "ENRICH", "RANK", "REGULATORS", "REGRESS", "DRAW"} <= run.executed()
    assert set(run.tasks()["memory"]) == {"2 GB"}
    assert set(run.tasks()["cpus"]) == {1}


def test_every_process_has_its_tools_image_a_size_and_a_stub():
    modules = [path.read_text() for path in pipeline_folder().glob("modules/**/*.nf")]
    processes = [process for text in modules for process in re.split("^process ", text, flags=re.MULTILINE)[1:]]
    assert len(processes) > 20
    for process in processes:
        tool, size, *_ = re.findall(r"label '(\w+)'", process)
        assert set(re.findall(r"cisweave-(\w+)", process)) == {tool}
        assert size in {"small", "medium", "large"}
        assert "\n    stub:\n" in process
