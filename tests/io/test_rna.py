import h5py
import pandas as pd
import pytest
from anndata import AnnData
from scipy import sparse

from cisweave.core.errors import InputError
from cisweave.io.rna import read_rna

COUNTS = [[1, 0], [2, 3], [0, 4]]


@pytest.fixture(autouse=True)
def _files(write, tmp_path):
    write(
        "10x/matrix.mtx.gz",
        "%%MatrixMarket matrix coordinate integer general\n3 3 5\n1 1 1\n1 2 2\n2 2 3\n2 3 4\n3 1 9\n",
    )
    write("10x/barcodes.tsv.gz", "a\nb\nc\n")
    write("10x/features.tsv.gz", "G1\tOne\tGene Expression\nG2\tTwo\tGene Expression\nchr1:1-9\tchr1:1-9\tPeaks\n")
    header = "Geneid\tChr\tStart\tEnd\tStrand\tLength\tgene_name\t/x/a.Aligned.bam\tb.bam\tc\r\n"
    write(
        "table.txt",
        f"# Program\r\n{header}G1\t1;1\t1;5\t3;9\t+;+\t8\tOne\t1\t2\t0\r\nG2\t1\t1\t9\t+\t9\tTwo\t0\t3\t4\r\n",
    )
    matrix, genes = sparse.csr_matrix(COUNTS), pd.DataFrame({"gene_ids": ["G1", "G2"]}, ["One", "Two"])
    AnnData(matrix / 7, pd.DataFrame(index=[*"abc"]), genes, layers={"counts": matrix}).write_h5ad(tmp_path / "x.h5ad")
    with h5py.File(tmp_path / "x.h5", "w") as file:
        arrays = {"data": matrix.data, "indices": matrix.indices, "indptr": matrix.indptr, "shape": [2, 3]}
        names = {"id": ["G1", "G2"], "name": ["One", "Two"], "feature_type": ["Gene Expression"] * 2}
        for key, values in (arrays | {"barcodes": [*"abc"]} | {f"features/{k}": v for k, v in names.items()}).items():
            file[f"matrix/{key}"] = values


@pytest.mark.parametrize("name", ["10x", "table.txt", "x.h5ad", "x.h5"])
def test_every_format_gives_the_same_counts(tmp_path, name):
    rna = read_rna(tmp_path / name)
    assert rna.X.toarray().tolist() == COUNTS
    assert rna.obs["rna_reads"].to_dict() == {"a": 1, "b": 5, "c": 4}
    assert rna.var.to_numpy().tolist() == [["G1", "One"], ["G2", "Two"]]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("cut.txt", "Geneid\ta\tb\nG1\t1\t2\nG2\t1", "line 3: is no row of 2 counts"),
        ("twice.txt", "Geneid\ta.1.bam\ta.2.bam\nG1\t1\t2\n", "the cell 'a' stands twice"),
        ("logs.txt", "Geneid\ta\nG1\t-1.5\n", "-1.5"),
        ("10x/matrix.mtx.gz", "", "Give their folder"),
    ],
)
def test_names_a_fault(write, name, text, message):
    with pytest.raises(InputError, match=message):
        read_rna(write(name, text))
