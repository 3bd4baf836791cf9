import re

from cisweave.core.names import file_stem


def test_stems_are_safe_and_never_collide():
    labels = ["L2/3 IT", "L2 3 IT", "L2_3_IT", "..", "-rf", "Müller", "Möller", "$(id)", "x" * 300, "x" * 301]
    stems = [file_stem(label) for label in labels]
    assert len(set(stems)) == len(labels)
    assert all(re.fullmatch(r"\w[\w.-]{0,110}", stem, re.ASCII) for stem in stems)
    assert file_stem("Inh-MGE_2") == "Inh-MGE_2"
