import numpy as np
import pytest

from cisweave.core.errors import InputError
from cisweave.io.jaspar import read_jaspar
from cisweave.io.motifs import read_meme

MOTIF = "MOTIF M1 Sox2\nletter-probability matrix: alength= 4 w= 2\n1 0 0 0\n0.25 0.25 0.25 0.25\n"


def test_jaspar_2018_is_the_collection_that_the_meme_suite_was_given(data):
    theirs = sorted(read_meme(data / "motif/golden_ame_fimo/JASPAR2018_CORE_vertebrates.meme.gz"))
    for ours, expected in zip(read_jaspar(2018), theirs, strict=True):
        assert (ours.id, ours.name, ours.sites) == (expected.id, expected.name, expected.sites)
        np.testing.assert_allclose(ours.probabilities, expected.probabilities, atol=1e-5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MOTIF.replace("1 0 0 0", "10 0 0 0"), "line 3: '10 0 0 0' is not four probabilities"),
        (MOTIF.replace("w= 2", "w= 3"), "line 1: .* has 2 rows for a width of 3"),
        (MOTIF + MOTIF, "line 5: the motif id 'M1' stands twice"),
        (">MA0001.1\nA [1 2]\n", "Give motifs in MEME format"),
    ],
)
def test_names_what_is_wrong_with_a_meme_file(write, text, message):
    with pytest.raises(InputError, match=message):
        read_meme(write("motifs.meme", text))
