"""Motif matrices from JASPAR."""

from contextlib import closing

import numpy as np

from cisweave.core.dna import Motif


def read_jaspar(release: int) -> list[Motif]:
    """Read a release's CORE vertebrate collection from the pyjaspar package."""
    from pyjaspar import jaspardb

    database, motifs = jaspardb(release=f"JASPAR{release}"), []
    with closing(database.conn):
        entries = database.fetch_motifs(collection="CORE", tax_group="vertebrates")
    for entry in entries:
        counts = np.array([entry.counts[base] for base in "ACGT"]).T
        totals = counts.sum(1, keepdims=True)
        motifs.append(Motif(entry.matrix_id, entry.name, counts / totals, round(totals.mean())))
    return sorted(motifs, key=lambda motif: motif.id)
