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


def _matching(upstream: Iterable[str], following: str, last: str = LETTERS) -> np.ndarray:
    return np.array([each[:-3] in list(upstream) and each[-2] in following and each[-1] in last for each in CONTEXTS])


# Masks over CONTEXTS. NOMe methylates GpC, so where a file gives the upstream base, mCG and mCH leave GpC
# out: they are the paper's HCG and HCH.
CG = _matching(["", *"ACTH"], "G")
CH = _matching(["", *"ACTH"], "ACTH")
CCC = _matching(["", *"ACTH"], "C", "C")
GCY = _matching("G", "CTH")  # H, where only the name of Bismark's GpC file tells the context
GC = _matching("G", LETTERS)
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


def concatenate(pieces: Iterable[np.ndarray]) -> np.ndarray:
    """Join arrays of sites. As bytes, that is several times faster."""
    return np.concatenate([sites.view(np.uint8) for sites in pieces]).view(SITE)
