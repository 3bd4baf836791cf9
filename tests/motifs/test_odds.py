import numpy as np

from cisweave.motifs.odds import average_odds
from tests.builders import dna, sequences


def plain_average(matrix, text):
    scores = [
        np.prod(
            [0 if base == "N" else column["ACGT".index(base)] for column, base in zip(strand, text[at:], strict=False)]
        )
        for strand in (matrix, matrix[::-1, ::-1])
        for at in range(len(text) - len(matrix) + 1)
    ]
    return np.mean(scores or 0)


def test_averages_every_window_of_both_strands(rng):
    matrices = [rng.uniform(0.2, 2, (width, 4)) for width in rng.permutation(20) + 1]
    texts = [dna(rng, 40), "ACGTA", "", f"{dna(rng, 12)}N{dna(rng, 25)}"]
    expected = [[plain_average(matrix, text) for text in texts] for matrix in matrices]
    np.testing.assert_allclose(average_odds(matrices, sequences(*texts)), expected, rtol=1e-4)
