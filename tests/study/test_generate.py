import pytest

from cisweave.launch import pipeline_folder
from cisweave.study.generate import generated_files


@pytest.mark.parametrize("name", generated_files())
def test_the_committed_file_follows_the_model(name):
    assert (pipeline_folder() / name).read_text("utf-8") == generated_files()[name], "run `make generate`"
