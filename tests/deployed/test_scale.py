"""Ten thousand cells, each a few lines, through the real commands."""

import pytest

from tests.builders import allc_text, sites
from tests.pipeline.runs import SMALL_STUDY, run_study

CELLS = 10_000


@pytest.mark.long
def test_many_cells_make_few_tasks_and_short_commands(tmp_path, write):
    rows = ["cell\ttype\tallc"]
    for number in range(CELLS):
        name = f"UMB5577_frontal_cortex_plate{number // 384}_nucleus{number}"
        write(f"{name}/{name}.allc.tsv.gz", allc_text("chr1", sites((10, number % 2, 1), (20, number % 2, 1))))
        rows.append(f"{name}\t{'ab'[number % 2]}\t{name}/{name}.allc.tsv.gz")
    write("cells.tsv", "\n".join(rows))
    write("sizes", "chr1\t1000\n")
    run = run_study(SMALL_STUDY.replace(", batch_size: 2", ""), tmp_path, "-profile", "test")

    assert len(run.tasks()) < CELLS / 25
    # Linux takes 128 kB in one argument, so even `bash -c` could run these.
    assert max(path.stat().st_size for path in tmp_path.glob("launch/work/*/*/.command.sh")) < 2**17
    assert len(run.table("cells/clusters.tsv")) == CELLS
    assert list(run.table("lineage/nodes/node1/rms_results.tsv.gz")["h_a"]) == [CELLS / 2] * 2
