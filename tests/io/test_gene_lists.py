import pytest

from cisweave.core.errors import InputError
from cisweave.io.gene_lists import read_gmt, read_markers


def test_gmt_loses_its_descriptions_and_weights(write):
    assert read_gmt(write("a.gmt", "one\thttp://x\tA\tB,1.0\t\ntwo\t\tC\n")) == {"one": ["A", "B"], "two": ["C"]}
    with pytest.raises(InputError, match=r"line 1: .* fewer than three columns"):
        read_gmt(write("a.gmt", "one,x,A,B\n"))


def test_a_row_may_list_several_markers(write):
    markers = read_markers(write("m.csv", 'Cell_Type,Gene\nL2/3 IT,"Cux1, Cux2"\nNA,Gfap\n'))
    assert markers.to_numpy().tolist() == [["L2/3 IT", "Cux1"], ["L2/3 IT", "Cux2"], ["NA", "Gfap"]]
