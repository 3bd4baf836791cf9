"""UCSC's chain files, which align one genome to another."""

from array import array
from pathlib import Path

import numpy as np
import pandas as pd

from cisweave.core.builds import require_build
from cisweave.core.errors import InputError
from cisweave.io.files import lines

_REMEDY = "Give a whole UCSC chain file, such as hg38ToHg19.over.chain.gz"


def read_chain(path: Path) -> pd.DataFrame:
    """Give each aligned block: its chrom, start and end in the old genome, its `chain`, and its place in the new one.

    That is `new_chrom` and `new_first`, where its first base goes; the later ones follow in steps of `sign`.
    """
    headers, numbers, old, new, old_end = [], array("q"), 0, 0, 0
    for number, line in lines(path):
        try:
            if line.startswith("chain") and old == old_end:
                _, _, chrom, _, _, start, end, new_chrom, size, strand, new_start, *_ = line.split()
                headers.append((chrom, new_chrom, int(size), {"+": 1, "-": -1}[strand]))
                old, new, old_end = int(start), int(new_start), int(end)
            elif not line.startswith("#"):
                length, old_gap, new_gap = map(int, [*line.split(), "0", "0"][:3])
                if min(old, new, length, old_gap, new_gap) < 0 or not old + length <= old_end < 2**31:
                    raise ValueError
                numbers.extend((len(headers) - 1, old, length, new))
                old, new = old + length + old_gap, new + length + new_gap
        except ValueError, KeyError, OverflowError:
            raise InputError(f"{line[:80]!r} does not fit its chain", _REMEDY, path, number) from None
    if old != old_end or not numbers:
        raise InputError("has no chain, or ends within one", _REMEDY, path)
    chain, starts, lengths, first = np.frombuffer(numbers, np.int64).reshape(-1, 4).T
    chains = pd.DataFrame(headers, columns=["chrom", "new_chrom", "size", "sign"])
    blocks = chains.astype({"chrom": "category", "new_chrom": "category"}).take(chain).reset_index(drop=True)
    first = np.where(blocks["sign"] > 0, first, blocks.pop("size") - 1 - first)  # "-" counts from the far end
    return blocks.assign(start=starts, end=starts + lengths, chain=chain, new_first=first)


def require_direction(path: Path, old_build: str, new_build: str) -> None:
    """Refuse a file whose best chain, the first, is plainly not from one build to the other."""
    fields = next((line for _, line in lines(path) if not line.startswith("#")), "").split()
    if len(fields) < 12 or fields[0] != "chain" or not (fields[3] + fields[8]).isdecimal():
        raise InputError("does not begin with a chain", _REMEDY, path)
    require_build({fields[2]: int(fields[3])}, old_build, "the genome that the chain lifts from")
    require_build({fields[7]: int(fields[8])}, new_build, "the genome that the chain lifts to")
