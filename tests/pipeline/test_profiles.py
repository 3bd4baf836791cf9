"""What the profiles ask of a scheduler. No scheduler runs here."""

import re

import pytest

from cisweave.launch import pipeline_folder
from tests.pipeline.runs import CISWEAVE, NEXTFLOW, SMALL_STUDY, environment, launch, run_study, write_cells

# Runs a job at once, and answers as sbatch does.
SBATCH = '#!/bin/sh\nbash "$1" > .command.log 2>&1\necho "Submitted batch job $$"\n'


def test_slurm_jobs_get_the_queue_the_time_cap_and_names_without_users_text(tmp_path, write):
    write_cells(tmp_path, [("it's", "a", "0.allc", 0), ("other", "b", "1.allc", 1)])
    write("nextflow.config", "executor.pollInterval = '200ms'")
    for name, script in {"sbatch": SBATCH, "squeue": "#!/bin/sh\n"}.items():
        write(f"scheduler/{name}", script).chmod(0o755)
    study = write("study.yaml", SMALL_STUDY + "queue: short\nmax_hours: 1.5\n")
    path = f"{tmp_path}/scheduler:{environment()['PATH']}"
    run = launch([*CISWEAVE, "run", study, "-profile", "slurm", "-stub"], tmp_path, PATH=path)

    jobs = [wrapper.read_text() for wrapper in tmp_path.glob("work/*/*/.command.run")]
    assert len(jobs) == len(run.tasks())
    assert "from it's" in set(run.tasks()["tag"])
    for job in jobs:
        flags = dict(re.findall(r"^#SBATCH (-\w) (.*)", job, re.MULTILINE))
        assert (flags["-p"], flags["-t"]) == ("short", "01:30:00")
        assert re.fullmatch(r"nf-\w+", flags["-J"])


@pytest.mark.parametrize(
    ("profile", "settings"),
    [
        ("awsbatch", {"process.executor = 'awsbatch'", "aws.batch.maxSpotAttempts = 5"}),
        ("googlebatch", {"process.executor = 'google-batch'", "google.batch.maxSpotAttempts = 5"}),
        ("azurebatch", {"process.executor = 'azurebatch'", "azure.batch.autoPoolMode = true"}),
    ],
)
def test_a_cloud_uses_the_images_and_its_own_settings(tmp_path, profile, settings):
    printed = launch([*NEXTFLOW, "config", pipeline_folder(), "-profile", profile, "-flat"], tmp_path).printed
    assert settings | {"docker.enabled = true"} <= set(printed.splitlines())
    assert "jobName" not in printed  # Google Batch would take it for the job's id, which has to be unique


def test_a_profile_that_pulls_its_images_is_refused_without_a_registry(tmp_path):
    run = run_study(SMALL_STUDY, tmp_path, "-profile", "apptainer", succeeds=False)
    assert "make images REGISTRY=" in run.printed
