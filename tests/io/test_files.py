import gzip

import pytest

from cisweave.core.errors import InputError
from cisweave.io.bgzf import write_bgzf
from cisweave.io.files import chunks, lines, writing


def test_a_cut_download_is_refused(write, tmp_path, rng):
    with pytest.raises(InputError, match="cannot be read"):
        list(chunks(write("cut", gzip.compress(rng.bytes(9000))[:-20])))
    write_bgzf([b"one\n", b"two\n"], whole := tmp_path / "whole.gz")
    assert list(chunks(whole)) == [b"one\ntwo\n"]
    with pytest.raises(InputError, match="end-of-file block is missing"):
        list(chunks(write("cut_between_blocks", whole.read_bytes()[:-28])))


def test_another_encoding_is_named_as_the_cause(write):
    with pytest.raises(InputError, match="Save the file as UTF-8"):
        list(lines(write("sheet.csv", "Müller".encode("cp1252"))))


def test_a_failed_write_leaves_the_old_file(write):
    def fail_halfway():
        with writing(path) as temporary:
            temporary.write_text("half")
            raise KeyboardInterrupt

    path = write("result.tsv", "old")
    with pytest.raises(KeyboardInterrupt):
        fail_halfway()
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]
