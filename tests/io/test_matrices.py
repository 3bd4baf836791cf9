import pytest

from cisweave.core.errors import InputError
from cisweave.io.matrices import read_matrix

HEADER = "%%MatrixMarket matrix coordinate real general\n"
REGIONS = "chr1\t0\t5\nchr1\t5\t9\nchr2\t0\t5\n"


@pytest.mark.parametrize("body", ["3 2 2\n3 1 4\n1 2 1\n", "2 3 2\n1 3 4\n2 1 1\n"])
@pytest.mark.parametrize("cells", ["A\nB\n", "barcode\nA\nB\n", "label,cell\nx,A\ny,B\n"])
def test_either_orientation_gives_cells_by_regions(write, body, cells):
    counts = read_matrix(write("m.mtx.gz", HEADER + body), write("r.bed", REGIONS), write("cells.csv", cells))
    assert counts.to_df().to_dict("index") == {
        "A": {"chr1:0-5": 0, "chr1:5-9": 0, "chr2:0-5": 4},
        "B": {"chr1:0-5": 1, "chr1:5-9": 0, "chr2:0-5": 0},
    }


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("3 2 1\n1 1 0.5\n", "0.5, which is not a count"),
        ("4 2 1\n1 1 1\n", "has 3 regions"),
        ("3 2 2\n1 1 1\n", "whole"),
    ],
)
def test_refuses_what_is_not_these_regions_counts(write, body, message):
    with pytest.raises(InputError, match=message):
        read_matrix(write("m.mtx", HEADER + body), write("r.bed", REGIONS), None)
