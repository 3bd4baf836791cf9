"""Motif matrices from JASPAR."""

import numpy as np

from cisweave.core.dna import Motif


def read_jaspar(release: int) -> list[Motif]:
    """Read a release's CORE vertebrate collection from the pyjaspar package."""
    from pyjaspar import jaspardb

    motifs = []
    for entry in jaspardb(release=f"JASPAR{release}").fetch_motifs(collection="CORE", tax_group="vertebrates"):
        counts = np.array([entry.counts[base] for base in "ACGT"]).T
        totals = counts.sum(1, keepdims=True)
        motifs.append(Motif(entry.matrix_id, entry.name, counts / totals, round(totals.mean())))
    return sorted(motifs, key=lambda motif: motif.id)
