import pandas as pd
import pytest

from cisweave.core.errors import InputError
from cisweave.io.fragments import read_fragments
from tests.builders import table


@pytest.mark.parametrize("name", ["archr_pbsmall", "bpcells_mini", "signac_with_header"])
def test_reads_real_files_as_pandas_does(data, name):
    path = data / f"atac/fragments_small/{name}.tsv.gz"
    found = pd.concat(read_fragments(path, chunk_size=50_000))
    assert found.to_numpy().tolist() == table(path, header=None, comment="#").iloc[:, :4].to_numpy().tolist()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("chr1\t9\t5\tA\t1", "the start 9"),
        ("chr1\tx\t5\tA\t1", "the start 'x'"),
        ("chr1\t1\t5", "has 3 columns, not 5"),
    ],
)
def test_names_a_bad_line(write, line, message):
    with pytest.raises(InputError, match=f"line 52: .*{message}"):
        list(read_fragments(write("a.tsv", "# note\n" + "chr1\t1\t5\tA\t1\n" * 50 + line), chunk_size=100))
