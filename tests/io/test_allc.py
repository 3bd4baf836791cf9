import gzip
import zlib

import numpy as np
import pysam
import pytest

from cisweave.core.cytosines import CG, CONTEXTS
from cisweave.core.errors import InputError
from cisweave.io.allc import read_allc, read_pieces
from cisweave.io.allc_writer import write_allc
from tests.builders import allc_text, random_sites, sites

ROW = "chr1\t10\t+\tCGA\t1\t2\t1\n"


def listed(methylome):
    return [(chrom, made.tolist()) for chrom, made in methylome]


def test_writes_what_tabix_and_the_reader_take_back(rng, tmp_path):
    methylome = [(chrom, random_sites(rng, 9000, 10**6, CONTEXTS)) for chrom in ("chr10", "chr1")]
    write_allc(methylome, path := tmp_path / "cell.allc.tsv.gz")
    assert gzip.decompress(path.read_bytes()).decode() == "".join(allc_text(*each) for each in methylome)
    assert listed(read_allc(path)) == listed(methylome)
    with pysam.TabixFile(str(path)) as index:
        assert len(list(index.fetch("chr1", 0, 10**5))) == np.sum(methylome[1][1]["position"] < 10**5)


def test_line_numbers_hold_across_chunks(rng, write):
    path = write("cell.allc", allc_text("chr1", random_sites(rng, 500, 10**4, ["CGA"])) + ROW)
    with pytest.raises(InputError, match="line 501: the position 10 comes after"):
        list(read_pieces(path, chunk_size=100))


@pytest.mark.parametrize(
    "text",
    [
        ROW.rstrip(),
        ROW.replace("\n", "\r\n"),
        ROW.replace("CGA", "cga"),
        "chr1\t10\t+\tCGA\t1\t2\n",
        f"chr\tpos\tstrand\tmc_class\tmc_count\ttotal\tmethylated\n{ROW}",
        f"# a note\n\n{ROW}\n",
        f"\ufeff{ROW}",
    ],
)
def test_takes_files_as_programs_write_them(write, text):
    assert listed(read_allc(write("cell.allc.gz", text))) == listed([("chr1", sites((9, 1, 2)))])


def test_cg_leaves_out_gcg_where_the_upstream_base_is_known(write):
    made = sites((1, 1, 1, "ACGT"), (2, 1, 1, "GCGT"), (3, 1, 1, "ACAT"), (4, 1, 1, "CGN"), (5, 1, 1, "CNG"))
    ((_, kept),) = read_allc(write("cell.allc", allc_text("chr1", made)), CG)
    assert kept["position"].tolist() == [1, 4]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("chr1\t20\t+\tCGA\t3\t2\t1", "3 methylated calls exceed the coverage of 2"),
        ("chr1\t20\t+\tCGA\t0.5\t2\t1", "the methylated count '0.5' is not a whole number"),
        ("chr1\t20\t+\tCGA\t1\t99999999999\t1", "the coverage '99999999999' is not a whole number"),
        ("chr1\t20\t.\tCGA\t1\t2\t1", "the strand '.'"),
        ("chr1\t20\t+\tCpG\t1\t2\t1", "'CpG' is not a context"),
        ("chr1\t10\t+\tCGA\t1\t2\t1", "the position 10 comes after 10"),
        ("chr2\t0\t+\tCGA\t1\t2\t1", "the position is 0"),
        ("chr1\t101\t+\tCGA\t1\t2\t1", "chr1:101 is past that chromosome's end at 100"),
        ("1\t20\t+\tCGA\t1\t2\t1", "'1' begins a second time"),
        ("chr1 20 + CGA 1 2 1", "fewer than 6 columns"),
    ],
)
def test_names_the_line_and_value_of_a_bad_row(write, row, message):
    with pytest.raises(InputError, match=f"cell.allc, line 2: .*{message}"):
        list(read_allc(write("cell.allc", ROW + row), sizes={"1": 100}))


def test_a_damaged_row_is_refused_or_read_as_plain_python_reads_it(rng, write):
    refused = 0
    for _ in range(400):
        row = list(ROW)
        row[rng.integers(len(row))] = rng.choice([*"09\t\n +-.CGx", ""])
        try:
            ((chrom, found),) = read_allc(write("cell.allc", "".join(row)))
        except InputError:
            refused += 1
        else:
            name, position, strand, context, methylated, coverage, *_ = "".join(row).strip("\n").split("\t")
            assert (chrom, found.tolist()) == (
                name,
                sites((int(position) - 1, int(methylated), int(coverage), context, strand == "-")).tolist(),
            )
    assert 100 < refused < 400


def test_a_cut_file_is_named_with_the_line_where_it_breaks_off(rng, tmp_path):
    packed = gzip.compress(allc_text("chr1", random_sites(rng, 9000, 10**6, ["CGA"])).encode())
    (path := tmp_path / "cell.allc.gz").write_bytes(packed[: len(packed) // 2])
    line = zlib.decompressobj(31).decompress(path.read_bytes()).count(b"\n") + 1
    with pytest.raises(InputError, match=f"cell.allc.gz, line {line}: cannot be read"):
        list(read_allc(path))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1\t10\t10\t33.3333333333333\t1\t2\n1\t20\t21\t100\t4\t0\n", [(9, 1, 3, "CGN"), (19, 4, 4, "CGN")]),
        (
            "1\t10\t+\t1\t2\tCG\tCGT\n1\t11\t-\t0\t0\tCG\tCGA\n1\t20\t-\t0\t4\tCHH\tCAT\n",
            [(9, 1, 3, "CGT"), (19, 0, 4, "CAT", True)],
        ),
    ],
    ids=["coverage", "cytosine report"],
)
def test_reads_bismarks_files(write, text, expected):
    assert listed(read_allc(write("cell.txt.gz", text))) == listed([("1", sites(*expected))])


def test_a_coverage_file_of_every_context_is_not_taken_for_cpg(write):
    path = write("cell.cov", "".join(f"1\t{at}\t{at}\t0\t{at % 40 // 39}\t1\n" for at in range(1, 6000, 2)))
    with pytest.raises(InputError, match="seems to hold every cytosine"):
        list(read_allc(path))
