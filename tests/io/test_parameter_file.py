import pytest

from cisweave.core.errors import InputError
from cisweave.io.parameter_file import Entry, read_entries


def test_gives_each_parameters_line_and_typed_text(write):
    entries = read_entries(write("study.yaml", "seed: 1\ngenome:\n  build: 1.10\n"))
    assert entries["genome.build"] == Entry(3, ["1.10"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("seed: 1\nseed: 2\n", "line 2: 'seed' is set on line 1 too"),
        ("topics:\n  counts: [5, 010]\n", "line 2: YAML would read 010"),
        ("topics:\n\tcounts: 5\n", "line 2: is not valid YAML"),
        ("", "holds no parameters"),
    ],
)
def test_refuses_what_nextflow_would_misread(write, text, message):
    with pytest.raises(InputError, match=message):
        read_entries(write("study.yaml", text))
