"""Marks the SNPs that lie in each region set."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from cisweave.core.errors import InputError, examples
from cisweave.core.intervals import overlaps, rows_by_chromosome, spans_by_chromosome
from cisweave.core.region_set import RegionSet

BASE = "base"


def annotate(snps: pd.DataFrame, sets: Sequence[RegionSet]) -> pd.DataFrame:
    """Give a row for each SNP: the base annotation, which holds them all, then a column for each set's stem."""
    names = pd.Index([BASE, *(each.stem for each in sets)])
    if names.has_duplicates:
        raise InputError(f"region sets share a name ({examples(names[names.duplicated()])})", "Rename one")
    inside, positions = np.ones((len(names), len(snps)), bool), snps["BP"].to_numpy(np.int64)
    chromosomes = rows_by_chromosome(snps[["CHR"]].set_axis(["chrom"], axis=1))
    for column, each in enumerate(sets, 1):
        spans = spans_by_chromosome(each.regions)
        for key, rows in chromosomes.items():
            inside[column, rows] = overlaps(positions[rows] - 1, positions[rows], spans.get(key))
    return pd.DataFrame(inside.T, columns=names)
