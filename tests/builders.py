"""Small inputs that many tests need."""

import numpy as np
import pandas as pd

from cisweave.core.cytosines import CONTEXTS, SITE
from cisweave.core.dna import Motif, decode, encode
from cisweave.core.intervals import region_table
from cisweave.core.sequences import Sequences


def table(path, **choices):
    return pd.read_csv(path, sep="\t", **choices)


def regions(*rows):
    return region_table(*zip(*rows, strict=True)) if rows else region_table()


def sites(*rows):
    """Make sites of (position, methylated, coverage), then if need be the context and whether it is minus."""
    filled = [(*row, *("CGA", False)[len(row) - 3 :]) for row in rows]
    return np.array([(*row[:3], CONTEXTS.index(row[3]), row[4]) for row in filled], SITE)


def random_sites(rng, count, length, contexts):
    made = np.zeros(count, SITE)
    made["position"] = np.sort(rng.choice(length, count, replace=False))
    made["coverage"] = rng.integers(1, 5, count)
    made["methylated"] = rng.binomial(made["coverage"], 0.5)
    made["context"] = rng.choice([CONTEXTS.index(context) for context in contexts], count)
    made["minus"] = rng.random(count) < 0.5
    return made


def allc_text(chrom, made):
    return "".join(
        f"{chrom}\t{position + 1}\t{'+-'[minus]}\t{CONTEXTS[context]}\t{methylated}\t{coverage}\t1\n"
        for position, methylated, coverage, context, minus in made.tolist()
    )


def dna(rng, length, gc=0.5):
    return decode(rng.choice(4, length, p=[(1 - gc) / 2, gc / 2, gc / 2, (1 - gc) / 2])).decode()


def sequences(*texts):
    return Sequences.pack(encode(text.encode()) for text in texts)


def motif(word, name="factor"):
    """Make a motif that all but spells a word."""
    return Motif(name, name, np.eye(4)[encode(word.encode())] * 0.96 + 0.01, 100)


def random_motif(rng, width):
    return Motif(f"width{width}", "random", rng.dirichlet([0.3] * 4, width), 50)
