"""How many tokens each cell and region gives a model."""

import numpy as np
from anndata import AnnData
from scipy import sparse

from cisweave.core.errors import InputError


def token_weights(data: AnnData, beta_levels: int = 1) -> sparse.csr_array:
    """Give one token to an open region, or to a beta value above 0.5. The matrix may store zeros.

    With more levels, a beta value gets its share of that many tokens, rounded. The full number goes to the 99th
    percentile of the values, so that the low levels of mCH spread over the tokens as those of mCG do.
    """
    if data.X is None or data.X.size == 0 or not data.X.min() >= 0 or data.X.max() == 0:
        raise InputError("X is empty, or holds values that are not counts", "Give raw counts of cells x regions")
    values = sparse.csr_array(data.X)
    values.sum_duplicates()
    if data.uns.get("values") != "beta":
        weights = (values.data > 0).view(np.uint8)
    elif beta_levels > 1:
        weights = np.rint(beta_levels * np.minimum(values.data / np.quantile(values.data, 0.99), 1)).astype(np.uint8)
    elif not (weights := (values.data > 0.5).view(np.uint8)).any():
        raise InputError(f"no beta value is above 0.5; the highest is {values.data.max():.3g}", "Set beta_levels to 10")
    return sparse.csr_array((weights, values.indices, values.indptr), values.shape)
