from contextlib import closing
from itertools import combinations

import numpy as np
from pyjaspar import jaspardb

from cisweave.io.jaspar import read_jaspar
from cisweave.motifs.families import families_of, similarities
from tests.builders import motif


def test_a_shift_or_the_other_strand_is_the_same_family():
    motifs = [motif(word, word) for word in ("GATTACAGC", "ATTACAGCT", "AAGCTGTAAT", "CCCCGGAAGT")]
    assert families_of(motifs) == ["ATTACAGCT"] * 3 + ["CCCCGGAAGT"]
    np.testing.assert_allclose(similarities(motifs)[0, :3], [1, 8 / 9, 8 / np.sqrt(90)])


def test_jaspars_families_keep_to_its_own_structural_classes():
    motifs = read_jaspar(2018)
    database = jaspardb(release="JASPAR2018")
    with closing(database.conn):
        entries = database.fetch_motifs(collection="CORE", tax_group="vertebrates")
    classes = {entry.matrix_id: set(entry.tf_class) for entry in entries}
    families = dict(zip((each.id for each in motifs), families_of(motifs), strict=True))
    pairs = [(one, other) for one, other in combinations(families, 2) if families[one] == families[other]]
    assert np.mean([bool(classes[one] & classes[other]) for one, other in pairs]) > 0.9
    assert len({families[each.id] for each in motifs if each.name.startswith("MEF2")}) == 1
