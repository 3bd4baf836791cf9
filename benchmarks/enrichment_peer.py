"""lightmotif's average odds of `motifs.npz` in `regions.txt`. This runs in the peers' environment."""

from pathlib import Path

import lightmotif
import numpy as np

if __name__ == "__main__":
    regions, strands = Path("regions.txt").read_text().split(), list(np.load("motifs.npz").values())
    text, width = "".join(regions), len(regions[0])
    # All the regions are scored end to end, and the windows that span two are left out.
    sequence, scores = lightmotif.stripe(text), np.zeros((len(strands) // 2, len(regions)))
    for number, strand in enumerate(strands):
        matrix = lightmotif.ScoringMatrix(dict(zip("ACGT", np.log2(strand).T.tolist(), strict=True)))
        odds = np.exp2(np.asarray(matrix.calculate(sequence)).ravel()[: len(text)]).reshape(-1, width)
        scores[number // 2] += odds[:, : width - len(strand) + 1].mean(1) / 2
    np.save("scores.npy", scores)
