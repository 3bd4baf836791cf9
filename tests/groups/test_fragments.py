import numpy as np
import pybigtools
import pytest

from cisweave.core.errors import BAD_INPUT
from cisweave.core.names import file_stem
from cisweave.io.fragments import read_fragments
from tests.builders import fragment_rows


def test_each_cluster_gets_its_own_samples_cells(cisweave, write, tmp_path):
    write("a.tsv", "".join(f"chr1\t{at}\t99\t{barcode}\t2\n" for at, barcode in enumerate("ABCDA")))
    write("cells.csv", "sample,barcode,cluster\ns,A,L2/3\ns,B,x\ns,C,\nt,D,x\n")
    cisweave("groups split a.tsv --cells cells.csv --sample s --out out")
    for name, starts in {"L2/3": [0, 4], "x": [1]}.items():
        assert [row[1] for row in fragment_rows(read_fragments(tmp_path / f"out/{file_stem(name)}.tsv.gz"))] == starts

    write("cells.csv", "barcode,cluster\nA_1,x\n")
    printed = cisweave("groups split a.tsv --cells cells.csv --out other", BAD_INPUT)
    assert "no labelled barcode ('A_1') is among the fragments' ('A', 'B'" in printed


def test_a_track_holds_the_fragments_per_million_that_touch_each_step(cisweave, write, rng):
    spans = np.cumsum(rng.integers(1, [900, 90], (200, 2)), axis=1)
    write(
        "a.tsv",
        "".join(f"1\t{start}\t{end}\tA\n" for start, end in spans) + "MT\t0\t9\tA\nalt\t0\t9\tA\n1\t990\t1100\tA\n",
    )
    write("sizes", "chr2\t50\nchr1\t995\nchrM\t50\n")
    cisweave("groups track a.tsv --chrom-sizes sizes --track-step 10 --out a.bw")
    steps = np.arange(995) // 10 * 10
    plain = ((spans[:, :1] < steps + 10) & (steps < spans[:, 1:])).sum(0) * 1e6 / 200
    with pybigtools.open("a.bw") as track:
        assert np.nan_to_num(track.values("chr1", fillna=0)) == pytest.approx(plain)
