"""The nuclei's RNA: a gene is expressed ten times as much in the types that use it."""

import numpy as np
import pandas as pd

from cisweave.simulate.plan import TYPES, Plan, is_active

_READS = 3  # of the median gene that is in use, in the median cell


def count_rna(plan: Plan, cells: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """Give a row for each gene, with its id and a column of counts for each `cell`, which has a `type`."""
    genes = len(plan.genes)
    use = {name: np.where(is_active(plan.genes, name), 1, 0.1) for name in TYPES}
    means = np.array([use[name] for name in cells["type"]]).T * _READS * rng.lognormal(0, 0.7, (genes, 1))
    counts = rng.negative_binomial(2, 2 / (2 + means * rng.lognormal(0, 0.4, len(cells))))
    ids = pd.Index([f"SIMG{number:03}" for number in range(1, genes + 1)], name="Geneid")
    return pd.DataFrame(counts, ids, cells["cell"]).reset_index()
