import h5py
import numpy as np
import pandas as pd
import pytest
from anndata import AnnData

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


PEAKS = {"A": {"chr1:5-9": 2, "chr2:0-5": 0}, "B": {"chr1:5-9": 0, "chr2:0-5": 3}}


def test_a_multiome_matrix_keeps_its_peaks_in_either_form(write, tmp_path):
    features = "G1\tSox2\tGene Expression\t\t\t\nchr1:5-9\tp\tPeaks\tchr1\t5\t9\nchr2:0-5\tp\tPeaks\tchr2\t0\t5\n"
    files = {"m.mtx": HEADER + "3 2 3\n1 1 7\n2 1 2\n3 2 3\n", "features.tsv.gz": features, "barcodes.tsv": "A\nB\n"}
    assert read_matrix(*(write(*each) for each in files.items())).to_df().to_dict("index") == PEAKS

    arrays = {"data": [7, 2, 3], "indices": [0, 1, 2], "indptr": [0, 2, 3], "shape": [3, 2], "barcodes": [b"A", b"B"]}
    arrays["features/id"] = arrays["features/name"] = [b"G1", b"chr1:5-9", b"chr2:0-5"]
    arrays["features/feature_type"] = [b"Gene Expression", b"Peaks", b"Peaks"]
    with h5py.File(tmp_path / "m.h5", "w") as file:
        for name, values in arrays.items():
            file[f"matrix/{name}"] = np.array(values)
    assert read_matrix(tmp_path / "m.h5").to_df().to_dict("index") == PEAKS


def test_h5ad_gives_its_raw_counts_for_the_listed_cells(write, tmp_path):
    counts = pd.DataFrame(PEAKS).T.set_axis(["chr1-5-9", "chr2_0_5"], axis=1)
    AnnData(counts / 7, layers={"counts": counts}).write_h5ad(path := tmp_path / "m.h5ad")
    assert read_matrix(path).to_df().to_dict("index") == PEAKS
    assert read_matrix(path, None, write("cells.csv", "cell,type\nB,T\n")).obs["type"].to_dict() == {"B": "T"}
    with pytest.raises(InputError, match=r"none of its cells \('B-1'\) is in the matrix \('A', 'B'\)"):
        read_matrix(path, None, write("cells.txt", "B-1\n"))


def test_beta_values_must_be_shares(write):
    regions = write("r.bed", REGIONS)
    assert read_matrix(write("m.mtx", HEADER + "3 1 2\n1 1 0.75\n2 1 nan\n"), regions, beta=True).X.sum() == 0.75
    with pytest.raises(InputError, match=r"75\.0, which is not a beta value"):
        read_matrix(write("m.mtx", HEADER + "3 1 1\n1 1 75\n"), regions, beta=True)
