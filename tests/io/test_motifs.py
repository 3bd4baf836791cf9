import numpy as np
import pytest

from cisweave.core.dna import factors_of
from cisweave.core.errors import InputError
from cisweave.io.jaspar import read_jaspar
from cisweave.io.motifs import read_motifs
from cisweave.io.selex_calls import read_selex_calls
from tests.builders import table

MOTIF = "MOTIF M1 Sox2\nletter-probability matrix: alength= 4 w= 2\n1 0 0 0\n0.25 0.25 0.25 0.25\n"
COUNTS = "AC M1\nID Sox2\nP0 A C G T\n01 8 0 0 0\n02 2 2 2 2 N\n//\n"


def test_jaspar_2018_is_the_collection_that_the_meme_suite_was_given(data):
    theirs = sorted(read_motifs([data / "motif/golden_ame_fimo/JASPAR2018_CORE_vertebrates.meme.gz"]))
    for ours, expected in zip(read_jaspar(2018), theirs, strict=True):
        assert (ours.id, ours.name, ours.sites) == (expected.id, expected.name, expected.sites)
        np.testing.assert_allclose(ours.probabilities, expected.probabilities, atol=1e-5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MOTIF.replace("1 0 0 0", "10 0 0 0"), "line 3: '10 0 0 0' is not four probabilities"),
        (MOTIF.replace("w= 2", "w= 3"), "line 1: .* has 2 rows for a width of 3"),
        (COUNTS.replace("8 0 0 0", "8 0 0"), "line 4: '8 0 0' is not four counts"),
        (COUNTS + COUNTS[:-3], "line 7: the matrix at 'AC M1' is not whole"),
        (COUNTS.replace("//", "") + COUNTS, "line 1: the matrix at 'AC M1' is not whole"),
        (">MA0001.1\nA [1 2]\n", "Give motifs in MEME or TRANSFAC format"),
    ],
)
def test_names_what_is_wrong_with_a_file(write, text, message):
    with pytest.raises(InputError, match=message):
        read_motifs([write("motifs.txt", text)])


def test_both_formats_give_the_same_motif_and_no_id_stands_twice(write):
    motifs = read_motifs([write("a.meme", MOTIF + MOTIF.replace("M1", "M1.2")), write("b.tf", COUNTS * 2)])
    assert [(motif.id, motif.name) for motif in motifs] == [(key, "Sox2") for key in ("M1", "M1.2", "M1.3", "M1.4")]
    assert motifs[0].probabilities.tolist() == motifs[3].probabilities.tolist()


def test_yins_matrices_are_those_of_their_conversion_to_meme(data):
    folder = data / "motif/yin2017_methyl_selex"
    ours = read_motifs(folder / f"{name}_human_TFs.tf.gz" for name in ("Methyl_SELEX", "SELEX"))
    assert len({motif.id for motif in ours}) == 1787
    for own, theirs in zip(ours, read_motifs([folder / "yin2017.meme.gz"]), strict=True):
        assert (factors_of(own.name), own.sites) == ([theirs.name.rstrip("_")], pytest.approx(theirs.sites, abs=1))
        np.testing.assert_allclose(own.probabilities, theirs.probabilities, atol=1e-5)


def test_yins_calls_are_read_from_each_table_that_has_them(data):
    folder = data / "motif/yin2017_methyl_selex"
    expected = {name.rstrip("*"): call for name, call, _ in table(folder / "tf_calls.tsv").to_numpy()}
    assert read_selex_calls(folder / "table_S3_bisulfite_selex.csv") == expected | {"HSF4": "Multiple"}  # misspelt
    assert read_selex_calls(folder / "tf_calls.tsv") == expected
    by_motif = read_selex_calls(folder / "per_motif_calls_taipale_lab.csv")
    assert [by_motif[name] for name in ("ETV1", "PBX1", "PKNOX2")] == ["MethylMinus", "MethylPlus", "MethylPlus"]


def test_a_table_with_no_calls_is_refused(write):
    with pytest.raises(InputError, match="columns tf and call"):
        read_selex_calls(write("calls.csv", "gene,class\nETV1,MethylMinus\n"))
