import numpy as np
import pandas as pd

from cisweave.groups.pool import pool
from tests.builders import random_sites


def test_sums_sites_whatever_the_order_and_style_of_chromosomes(rng):
    layouts = [["chr1", "chr2"], ["2", "1"], ["chr2"], [], ["chr3", "chr1"]]
    cells = [[(chrom, random_sites(rng, 60, 100, ["CGA"])) for chrom in layout] for layout in layouts]
    pooled = dict(pool(cells))
    assert list(pooled) == ["chr1", "chr2", "chr3"]
    for name, found in pooled.items():
        rows = pd.DataFrame(np.concatenate([made for cell in cells for chrom, made in cell if chrom[-1] == name[-1]]))
        plain = rows.groupby("position")[["methylated", "coverage"]].sum()
        assert found[["position", "methylated", "coverage"]].tolist() == plain.to_records().tolist()
