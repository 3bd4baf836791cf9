import pytest

from cisweave.core.errors import InputError
from cisweave.io.bed import read_bed, read_chrom_sizes, require_within


@pytest.mark.parametrize(
    "text", ["chr1\t5\t9\n", "\ufeffchr1 5 9\r\n\r\n", "track name=x\n#note\nchrom\tchromStart\tchromEnd\nchr1\t5\t9"]
)
def test_takes_bed_as_it_is_saved(write, text):
    assert read_bed(write("a.bed", text)).to_numpy().tolist() == [["chr1", 5, 9, "", ""]]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("chr1\t9\t9", "the start 9 is not before"),
        ("chr1\t1e+05\t200000", "'1e\\+05'"),
        ("chr1:5-9", "fewer than three"),
    ],
)
def test_names_a_bad_line(write, line, message):
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        read_bed(write("a.bed", f"chr1\t5\t9\n{line}\n"))


def test_another_build_or_genome_is_refused(write):
    path = write("a.bed", "1\t5\t100\nunplaced\t0\t999\n1\t5\t101\n")
    with pytest.raises(InputError, match="line 3: 1:101 is past"):
        require_within(read_bed(path), {"chr1": 100}, path)
    with pytest.raises(InputError, match="no chromosome"):
        require_within(read_bed(path), {"chr2L": 100}, path)


def test_a_fasta_index_serves_as_sizes(write):
    assert read_chrom_sizes(write("genome.fa.fai", "chr1\t100\t6\t60\t61\n")) == {"chr1": 100}
