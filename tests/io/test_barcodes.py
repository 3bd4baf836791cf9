import pytest

from cisweave.core.errors import InputError
from cisweave.io.barcodes import read_cells_of


@pytest.mark.parametrize(
    "text", ["A\r\nB\n", "Barcode\nA\nB\n", "type;cell\nx;A\ny;B\n", "sample,barcode\ns,A\nt,A\ns,B\n"]
)
def test_takes_a_list_or_a_sheet(write, text):
    assert list(read_cells_of("s", write("cells", text))["barcode"]) == ["A", "B"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("My cells\nsample,barcode\n", "line 2"),
        ("id,type\nA,x\n", r"no barcodes under its header \('id', 'type'\)"),
        ("sample,barcode\nS,A\n", r"its samples \('S'\) lack 's'"),
        ("A\nA\n", "line 2: the barcode 'A' is on line 1 too"),
    ],
)
def test_refuses_what_names_no_cells_of_the_sample(write, text, message):
    with pytest.raises(InputError, match=message):
        read_cells_of("s", write("cells", text))
