"""Sums methylomes site by site, a window of the genome at a time."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy import uint64

from cisweave.core.cytosines import CONTEXTS, GC, SITE, Methylome
from cisweave.core.errors import InputError
from cisweave.core.kernel import bare_kernel, kernel
from cisweave.core.names import chromosome_key
from cisweave.core.vector import count_bits, lowest_bit

_WINDOW = 1 << 19  # bases
_MOST_CALLS = 2**31 - 1  # at one site; what the ALLC reader takes
# Ranks the contexts by how many bases they tell, so that the order of the files does not decide a site's.
_DETAIL = np.argsort(np.argsort([sum(base in "ACGT" for base in context) for context in CONTEXTS], kind="stable"))


class _Reader:
    """The next sites of one methylome, and their chromosome's key, which is None at its end."""

    def __init__(self, methylome: Methylome) -> None:
        self._pieces = (piece for piece in methylome if len(piece[1]))
        self.sites = np.empty(0, SITE)
        self.skip(0)

    def skip(self, count: int) -> None:
        self.sites = self.sites[count:]
        if not len(self.sites):
            self.chrom, self.sites = next(self._pieces, ("", self.sites))
            self.key = chromosome_key(self.chrom) if len(self.sites) else None


def pool(methylomes: Sequence[Methylome]) -> Iterator[tuple[str, Methylome]]:
    """Give runs, each a chromosome's key with its pooled sites, which must be taken before the next run.

    A run sums the methylomes that have come to that chromosome. Where they order their chromosomes alike, each is
    one run; the runs of one that comes several times are still to be pooled.
    """
    readers = [_Reader(methylome) for methylome in methylomes]
    while waiting := Counter(reader.key for reader in readers if reader.key is not None):
        key = min(waiting, key=lambda key: (-waiting[key], key))
        yield key, _run(key, readers)


def _run(key: str, readers: list[_Reader]) -> Methylome:
    chrom = max(reader.chrom for reader in readers if reader.key == key)  # `chr1`, if any calls it that
    slots, is_used = np.empty(_WINDOW, SITE), np.zeros(_WINDOW // 64, uint64)
    while readers := [reader for reader in readers if reader.key == key]:
        start = min(int(reader.sites["position"][0]) for reader in readers) // _WINDOW * _WINDOW
        for reader in readers:
            while reader.key == key and (taken := _add(reader.sites, start, slots, is_used)):
                if taken < 0:
                    raise InputError(f"a site on {chrom} has over {_MOST_CALLS} calls", "Pool fewer files")
                reader.skip(taken)
        yield chrom, _take(slots, is_used)


@bare_kernel
def _add(sites: np.ndarray, start: int, slots: np.ndarray, is_used: np.ndarray) -> int:
    """Add the sites that are in a window. Give how many those are, or -1 if a sum grew too large.

    A site that some cells know as GpC is a sign of accessibility in those, so it takes no calls of the others.
    """
    for count, site in enumerate(sites):
        if site["position"] - start >= _WINDOW:
            return count
        place = uint64(site["position"] - start)
        slot, word, bit = slots[place], place >> uint64(6), uint64(1) << (place & uint64(63))
        if not is_used[word] & bit or GC[site["context"]] > GC[slot["context"]]:
            slots[place] = site
            is_used[word] |= bit
        elif GC[site["context"]] == GC[slot["context"]]:
            slot["methylated"] += site["methylated"]
            slot["coverage"] += site["coverage"]
            slot["minus"] |= site["minus"]
            if _DETAIL[site["context"]] > _DETAIL[slot["context"]]:
                slot["context"] = site["context"]
            if slot["coverage"] > _MOST_CALLS:
                return -1
    return len(sites)


@kernel
def _take(slots: np.ndarray, is_used: np.ndarray) -> np.ndarray:
    """Give a window's sites, and clear it."""
    sites, count = np.empty(sum([count_bits(bits) for bits in is_used]), slots.dtype), 0
    for word in range(len(is_used)):
        bits = is_used[word]
        while bits:
            sites[count], count = slots[64 * word + lowest_bit(bits)], count + 1
            bits &= bits - uint64(1)
    is_used[:] = 0
    return sites
