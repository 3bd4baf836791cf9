"""Methylation calls in memory, and their sequence contexts."""

from collections.abc import Iterable
from itertools import product

import numpy as np

from cisweave.core.kernel import kernel

#: One covered cytosine. `position` is 0-based, and `context` is an index into CONTEXTS.
SITE = np.dtype(
    [("position", "i4"), ("methylated", "u4"), ("coverage", "u4"), ("context", "u1"), ("minus", "?")], align=True
)

#: Each chromosome's name with its sites, which ascend by position.
Methylome = Iterable[tuple[str, np.ndarray]]

LETTERS = "ACGTHN"

#: Every context, 5' to 3' on the cytosine's own strand: with no upstream base, then with each.
CONTEXTS = [f"{up}C{one}{two}" for up, one, two in product(["", *LETTERS], LETTERS, LETTERS)]


def _matching(upstream: Iterable[str], following: str) -> np.ndarray:
    return np.array([context[:-3] in list(upstream) and context[-2] in following for context in CONTEXTS])


# Masks over CONTEXTS. NOMe methylates GpC, so where a file gives the upstream base, mCG and mCH leave GpC
# out: they are the paper's HCG and HCH.
CG = _matching(["", *"ACTH"], "G")
CH = _matching(["", *"ACTH"], "ACTH")
GCY = _matching("G", "CT")
HCY = _matching("ACTH", "CT")
HAS_UPSTREAM = _matching(LETTERS, LETTERS)


@kernel
def select(sites: np.ndarray, contexts: np.ndarray) -> np.ndarray:
    """Keep the sites of some contexts."""
    kept, count = np.empty(len(sites) + 1, sites.dtype), 0
    for site in sites:
        kept[count] = site
        count += contexts[site["context"]]
    return kept[:count].copy()
