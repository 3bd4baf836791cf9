import pytest

from cisweave.core.errors import InputError
from cisweave.io.fragments import read_fragments
from cisweave.io.fragments_writer import fragments_writer
from tests.builders import fragment_rows, fragments, table


@pytest.mark.parametrize("name", ["archr_pbsmall", "bpcells_mini", "signac_with_header"])
def test_reads_real_files_as_pandas_does(data, name):
    path = data / f"atac/fragments_small/{name}.tsv.gz"
    expected = table(path, header=None, comment="#").reindex(columns=range(5), fill_value=0)
    assert fragment_rows(read_fragments(path, chunk_size=50_000)) == list(expected.itertuples(index=False, name=None))


@pytest.mark.parametrize("header", ["", "# id=x\n#\n", "chrom\tstart\tend\tbarcode\n", "\ufeff"])
@pytest.mark.parametrize(("more", "reads"), [("", 0), ("\t3", 3), ("\t3\t+", 3), ("\t.\t-", 0)])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_takes_four_to_six_columns_under_any_header(write, header, more, reads, ending):
    text = header + f"chr1\t0\t5\tA-1{more}{ending}{ending}2\t7\t9\tmy cell{more}"
    rows = [("chr1", 0, 5, "A-1", reads), ("2", 7, 9, "my cell", reads)]
    assert fragment_rows(read_fragments(write("a.tsv.gz", text))) == rows


def test_many_barcodes_come_back_from_several_written_files(rng, tmp_path):
    rows = [
        (f"chr{number % 7}", number, number + 9, f"b{number}", 2)
        for number in rng.integers(20_000, size=50_000).tolist()
    ]
    for name, part in {"a.gz": rows[:30_000], "b.gz": rows[30_000:]}.items():
        with fragments_writer(tmp_path / name) as write:
            write(fragments(*part))
    pieces = list(read_fragments(tmp_path / "a.gz", tmp_path / "b.gz", chunk_size=100_000))
    assert fragment_rows(pieces) == rows
    assert len(pieces[-1].barcodes) == len({row[3] for row in rows})


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("chr1\t9\t5\tA\t1", "the start 9"),
        ("chr1\tx\t5\tA\t1", "the start 'x'"),
        ("chr1\t1\t5", "has 3 columns, not 5"),
        ("chr1\t1\t5\tA", "has 4 columns, not 5"),
        ("chr1\t1\t5\t\t1", "an empty column"),
        ("chr1\t1\t5\tA\t1x", "the count of reads '1x'"),
        ("1\t1\t301\tA\t1", "1:301 is past that chromosome's end at 100"),
    ],
)
def test_names_a_bad_line(write, line, message):
    path = write("a.tsv", "# note\n" + "chr1\t1\t5\tA\t1\n" * 50 + line)
    with pytest.raises(InputError, match=f"line 52: .*{message}"):
        list(read_fragments(path, sizes={"chr1": 100}, chunk_size=100))
