import pytest

from cisweave.core.dna import decode
from cisweave.core.errors import InputError
from cisweave.io import fasta


@pytest.mark.parametrize("chunk", [1, 7, 1000])
def test_records_are_whole_wherever_chunks_end(write, monkeypatch, chunk):
    monkeypatch.setattr(fasta, "CHUNK", chunk)
    path = write("genome.fa.gz", ">one a>b\r\nACgt\r\nnR\r\n>empty\n\n>two\nTT")
    records = [(name, decode(codes)) for name, codes in fasta.read_fasta(path)]
    assert records == [("one", b"ACGTNN"), ("empty", b""), ("two", b"TT")]


def test_protein_is_refused_with_its_line(write):
    with pytest.raises(InputError, match="line 5: 'L' is not a base"):
        list(fasta.read_fasta(write("a.fa", ">a\nACGT\n>b\nAC\nMKL\n")))
