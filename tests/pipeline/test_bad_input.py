"""Each kind of fault stops the run at the first step that can see it."""

import pytest

from tests.pipeline.runs import CHECKS, run_study

STUDY = "genome:\n  chrom_sizes: sizes.txt\nmethylomes:\n  cells: cells.csv\n"
ROW = "chr1\t5\t+\tCGA\t1\t2\t1\n"


@pytest.fixture(autouse=True)
def _sound_files(write):
    write("sizes.txt", "chr1\t1000\n")
    write("cells.csv", "cell,allc\n" + "".join(f"cell{number},{number}.allc\n" for number in range(5)))
    for number in range(5):
        write(f"{number}.allc", ROW)


def test_a_misspelt_parameter_and_a_bad_value_are_reported_together(tmp_path):
    run = run_study(
        STUDY + "topics:\n  iteration: 5\nlineage:\n  fdr: 5\nmax_memory_gb: 8 GB", tmp_path, succeeds=False
    )
    assert f"{tmp_path}/study.yaml, line 9: max_memory_gb is '8 GB'" in run.printed
    assert f"{tmp_path}/study.yaml, line 6: there is no parameter 'topics.iteration'" in run.printed
    assert "The nearest is 'topics.iterations'" in run.printed
    assert f"{tmp_path}/study.yaml, line 8: lineage.fdr is 5" in run.printed
    assert run.executed() == {"CHECK_PARAMETERS"}


def test_a_file_that_cannot_be_staged_is_named_with_its_sheets_line(tmp_path, write):
    write("[1].allc", ROW)  # the shell would take 1.allc for it
    write("cells.csv", "cell,allc\na,0.allc\nb,absent.allc\nc,[1].allc\n")
    run = run_study(STUDY, tmp_path, succeeds=False)
    assert f"{tmp_path}/cells.csv, line 3: there is no file {tmp_path}/absent.allc" in run.printed
    assert f"{tmp_path}/cells.csv, line 4: the path {tmp_path}/[1].allc holds one of" in run.printed
    assert run.executed() == {"CHECK_PARAMETERS", "READ_SHEETS"}


def test_the_wrong_build_is_seen_before_any_heavy_work(tmp_path, write):
    write("4.allc", ROW + ROW.replace("\t5\t", "\t5000\t"))
    run = run_study(STUDY, tmp_path, succeeds=False)
    assert f"{tmp_path}/4.allc, line 2: chr1:5000 is past that chromosome's end at 1000" in run.printed
    assert run.executed() == CHECKS


def test_nome_without_an_upstream_base_is_refused_before_any_heavy_work(tmp_path):
    run = run_study(STUDY, tmp_path, "--methylomes.nome", "--groups.nome_peaks", "false", succeeds=False)
    assert f"{tmp_path}/4.allc, line 1: the context 'CGA' has no upstream base" in run.printed
    assert run.executed() == CHECKS


def test_a_bad_line_that_the_first_look_passes_over_stops_its_task(tmp_path, write):
    write("1.allc", ROW + "chr1\t9\t+\tCGA\t3\t2\t1\n")
    run = run_study(STUDY, tmp_path, succeeds=False)
    assert f"{tmp_path}/1.allc, line 2: 3 methylated calls exceed the coverage of 2" in run.printed
    assert not (run.results / "matrix").exists()


def test_help_lists_the_parameters_and_runs_nothing(tmp_path):
    run = run_study(STUDY + "help: true\n", tmp_path)
    assert "--topics.iterations" in run.printed
    assert not run.results.exists()
