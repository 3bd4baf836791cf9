import pybigtools
import pytest

from cisweave.io.bigwig import write_bigwig
from tests.builders import regions


def test_a_type_with_no_coverage_still_gets_a_track(tmp_path):
    write_bigwig([regions()], {"chr1": 9}, tmp_path / "a.bw")
    with pybigtools.open(str(tmp_path / "a.bw")) as track:
        assert not track.values("chr1", fillna=0).any()


def test_a_track_that_fails_is_an_error_and_leaves_no_file(tmp_path):
    with pytest.raises(OSError, match="could not be written whole"):
        write_bigwig([regions(("chr1", 5, 9), ("chr1", 0, 2)).assign(value=1.0)], {"chr1": 9}, tmp_path / "a.bw")
    assert not list(tmp_path.iterdir())
