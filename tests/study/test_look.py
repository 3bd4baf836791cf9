import pytest

from cisweave.core.errors import InputError
from cisweave.study.look import FirstLook
from cisweave.study.model import Study


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        ("allc", "chr1\t5\t+\tCGA\t1\t1\t1\n", "no upstream base"),
        ("allc", "2L\t5\t+\tACGA\t1\t1\t1\n", "no chromosome of the file"),
        ("bismark", "chr1\t5\t5\t50\t1\t1\nchr1\t4\t4\t50\t1\t1\n", "line 2: the position 4 comes after 5"),
        ("fragments", "2L\t5\t9\tAAAC\t1\n", "no chromosome of the first fragments"),
        ("bam", "@SQ\tSN:2L\tLN:1000\n", "no chromosome of the header"),
        ("bam", "@SQ\tSN:1\tLN:1001\n", "its 1 has 1001 bases, and the genome's 1000"),
        ("blacklist", "2L\t5\t9\n", "no chromosome of the blacklist"),
        ("regions", "chr1\t5\t2000\n", "past that chromosome's end"),
        ("regions", "# none\n", "has no regions"),
        ("bim", "1 rs1 0 5 A C\n1 rs2 0 9 A C\n", "no genetic map"),
        ("bim", "1 rs1 0 5 A C\n1 rs2 1 5000 A C\n", "past that chromosome's end"),
        ("sumstats", "SNP Z\nrs1 1\n", "no column of sample sizes"),
        ("scores", "SNP Z\nrs1 1\n", "Give LD scores"),
    ],
)
def test_sees_a_fault_and_names_the_files_real_address(write, kind, text, message):
    look = FirstLook(Study(methylomes={"nome": True}), {"chr1": 1000})
    with pytest.raises(InputError, match=f"^s3://bucket/file.*{message}"):
        look.at(
            [
                (
                    {"kind": kind, "address": "s3://bucket/file", "n": None, "columns": "", "nome": True},
                    write("copy", text),
                )
            ]
        )
