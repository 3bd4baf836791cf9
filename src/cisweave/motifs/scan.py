"""Finds motif matches, exactly as FIMO does, behind a fast filter that loses none.

The filter adds up, in a byte, how far each k-mer falls short of the best score. Shortfalls are scaled so that a
match stays below 128, and rounded down. The few windows that pass are scored with FIMO's integers.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy import uint64

from cisweave.core import vector
from cisweave.core.dna import Motif, N
from cisweave.core.kernel import kernel
from cisweave.core.sequences import Sequences
from cisweave.core.vector import BYTES, load
from cisweave.motifs.kmers import KMERS, K, aligned, both_strands, kmer_table, kmers_of
from cisweave.motifs.options import ScanOptions
from cisweave.motifs.pvalues import ScaledMotif, scale_motif

_BLOCK = 1 << 18  # positions filtered at a time
_FILTERED = 6 * K  # columns that the filter looks at


class _Group(NamedTuple):
    """The motif strands that share a vector."""

    first: int  # the strand in lane 0
    shortfalls: np.ndarray
    scores: np.ndarray  # [lane, column, base]
    widths: np.ndarray
    cutoffs: np.ndarray


class Scanner:
    """Scans both strands for a list of motifs. `unreachable` lists those too short to reach the threshold."""

    def __init__(self, motifs: Sequence[Motif], options: ScanOptions) -> None:
        gc = options.background_gc
        scaled = [scale_motif(each, np.array([1 - gc, gc, gc, 1 - gc]) / 2, options.threshold) for each in motifs]
        self.motifs, self._scaled = motifs, scaled
        self.widths = np.array([len(each.scores) for each in scaled])
        self.unreachable = [number for number, each in enumerate(scaled) if not len(each.pvalues)]
        self._order = np.array([n for n in np.argsort(self.widths, kind="stable") if len(scaled[n].pvalues)], int)
        self._groups = [
            _group(2 * first, [scaled[number] for number in self._order[first : first + BYTES // 2]])
            for first in range(0, len(self._order), BYTES // 2)
        ]
        self._pvalues = np.concatenate([each.pvalues for each in scaled])
        self._pvalue_shift = np.cumsum([len(each.pvalues) for each in scaled]) - [
            each.cutoff + len(each.pvalues) for each in scaled
        ]

    def scan(self, sequences: Sequences) -> pd.DataFrame:
        """Give the matches in packed sequences, in their order.

        The columns are sequence and motif (row numbers), start, end, minus, score (bits) and pvalue.
        """
        found = np.concatenate([np.zeros((0, 3), np.int64), *self._matches(sequences.codes)])
        position, strand, total = found[np.argsort(found[:, 0] * 2 * len(self._order) + found[:, 1])].T
        motif, sequence = self._order[strand // 2], np.searchsorted(sequences.starts, position, "right") - 1
        scale, offset = np.array([(each.scale, each.offset) for each in self._scaled]).T[:, motif]
        start = position - sequences.starts[sequence]
        columns = {"sequence": sequence, "motif": motif, "start": start, "end": start + self.widths[motif]}
        scores = {"score": total / scale + offset, "pvalue": self._pvalues[self._pvalue_shift[motif] + total]}
        return pd.DataFrame({**columns, "minus": strand % 2 == 1, **scores})

    def _matches(self, codes: np.ndarray) -> Iterator[np.ndarray]:
        passed, lanes = np.empty((2, _BLOCK), uint64)
        for start in range(0, len(codes), _BLOCK):
            kmers, size = (
                kmers_of(codes[start : start + _BLOCK + _FILTERED], _FILTERED),
                min(_BLOCK, len(codes) - start),
            )
            for group in self._groups:
                runs = (0,) * len(group.shortfalls)  # a tuple's length is a constant to the compiler
                count = _filter(kmers, size, group.shortfalls, runs, passed, lanes)
                yield _rescore(codes, passed[:count].view(np.int64) + start, lanes, group)


def scan_records(records: Iterable[tuple[str, np.ndarray]], scanner: Scanner) -> Iterator[pd.DataFrame]:
    """Scan named sequences, short ones together, and give tidy tables of their matches."""
    for batch in _batches(records):
        hits = scanner.scan(Sequences.pack(codes for _, codes in batch))
        yield pd.DataFrame(
            {
                "chrom": _labels([name for name, _ in batch], hits["sequence"]),
                "start": hits["start"],
                "end": hits["end"],
                "strand": _labels(["+", "-"], hits["minus"].astype(int)),
                "motif_id": _labels([motif.id for motif in scanner.motifs], hits["motif"]),
                "motif_name": _labels([motif.name for motif in scanner.motifs], hits["motif"]),
                "score": hits["score"].astype(np.float32),
                "pvalue": hits["pvalue"].astype(np.float32),
            }
        )


def _batches(records: Iterable[tuple[str, np.ndarray]]) -> Iterator[list[tuple[str, np.ndarray]]]:
    batch, bases = [], 0
    for record in records:
        batch.append(record)
        if (bases := bases + len(record[1])) >= _BLOCK:
            yield batch
            batch, bases = [], 0
    yield batch


def _labels(names: list[str], rows: pd.Series) -> pd.Categorical:
    return pd.Categorical([name.replace('"', "'") for name in names]).take(rows)


def _group(first: int, motifs: Sequence[ScaledMotif]) -> _Group:
    strands, cutoffs = (both_strands([each.scores for each in motifs]), np.repeat([each.cutoff for each in motifs], 2))
    widths = np.array([len(strand) for strand in strands])
    scores, shortfalls = np.full((len(strands), widths.max(), 5), -(10**9)), []
    for lane, strand in enumerate(strands):
        scores[lane, : len(strand), :N] = strand
        best = strand.max(1, keepdims=True)
        shortfalls.append((best - strand)[:_FILTERED] * 127.9 / (best.sum() - cutoffs[lane] + 0.5))
    table = np.minimum(kmer_table(shortfalls, BYTES, np.add, of_n=255), 255).astype(np.uint8)
    return _Group(first, aligned(table), scores, widths, cutoffs)


@kernel
def _filter(
    kmers: np.ndarray, size: int, shortfalls: np.ndarray, runs: tuple[int, ...], passed: np.ndarray, lanes: np.ndarray
) -> uint64:
    """Note each position at which some lanes stay below 128, and which lanes. Give how many there are."""
    count, limit = uint64(0), vector.splat(np.uint8(128))
    for position in range(uint64(size)):
        total = load(shortfalls, kmers[position] * BYTES)
        for run in range(1, len(runs)):
            total = total + load(shortfalls, (run * KMERS + kmers[position + uint64(run * K)]) * BYTES)
        below = vector.lanes_below(total, limit)
        if below:
            passed[count], lanes[count], count = position, below, count + uint64(1)
    return count


@kernel
def _rescore(codes: np.ndarray, positions: np.ndarray, lanes: np.ndarray, group: _Group) -> np.ndarray:
    """Give rows of position, strand and integer score for the windows that truly match."""
    most = 0
    for index in range(len(positions)):
        most += vector.count_bits(lanes[index])
    found, count = np.empty((most, 3), np.int64), 0
    for index, position in enumerate(positions):
        remaining = lanes[index]
        while remaining:
            lane, remaining = vector.lowest_bit(remaining), remaining & (remaining - uint64(1))
            if position + group.widths[lane] <= len(codes):
                total = 0
                for column in range(group.widths[lane]):
                    total += group.scores[lane, column, codes[position + column]]
                found[count, 0], found[count, 1], found[count, 2] = position, group.first + lane, total
                count += total >= group.cutoffs[lane]
    return found[:count]
