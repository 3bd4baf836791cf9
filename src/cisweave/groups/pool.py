"""Sums methylomes site by site."""

from collections.abc import Sequence

import numpy as np

from cisweave.core.cytosines import Methylome
from cisweave.core.errors import InputError
from cisweave.core.kernel import kernel
from cisweave.core.names import chromosome_key

_MOST_CALLS = 2**31 - 1  # at one site; what the ALLC reader takes


def pool(methylomes: Sequence[Methylome]) -> Methylome:
    """Sum methylomes whose chromosomes come in any order and under either style of name.

    Halves are pooled and then merged, so each site is copied a logarithmic number of times, and the inputs are
    read one at a time.
    """
    return [chromosome for _, chromosome in sorted(_pool(methylomes).items())]


def _pool(methylomes: Sequence[Methylome]) -> dict[str, tuple[str, np.ndarray]]:
    if len(methylomes) == 1:
        return {chromosome_key(chrom): (chrom, sites) for chrom, sites in methylomes[0]}
    pooled, others = _pool(methylomes[: len(methylomes) // 2]), _pool(methylomes[len(methylomes) // 2 :])
    while others:
        key, (chrom, sites) = others.popitem()
        if key in pooled:
            chrom, sites = pooled[key][0], _merge(pooled[key][1], sites)
            if sites["coverage"].max(initial=0) > _MOST_CALLS:
                raise InputError(f"a site on {chrom} has over {_MOST_CALLS} calls", "Pool fewer files")
        pooled[key] = chrom, sites
    return pooled


@kernel
def _merge(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    merged = np.empty(len(left) + len(right), left.dtype)
    in_left = in_right = count = 0
    while in_left < len(left) and in_right < len(right):
        one, other = left[in_left], right[in_right]
        take_left, take_right = one["position"] <= other["position"], other["position"] <= one["position"]
        merged[count] = one if take_left else other
        merged[count]["methylated"] = one["methylated"] * take_left + other["methylated"] * take_right
        merged[count]["coverage"] = one["coverage"] * take_left + other["coverage"] * take_right
        in_left, in_right, count = in_left + take_left, in_right + take_right, count + 1
    for rest in (left[in_left:], right[in_right:]):
        for site in rest:
            merged[count], count = site, count + 1
    return merged[:count].copy()
