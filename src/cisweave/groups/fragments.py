"""Shares fragments out among cell types, and draws each type's coverage."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
import pandas as pd

from cisweave.core.errors import InputError, examples
from cisweave.core.fragments import Fragments
from cisweave.core.names import chromosome_key, require_shared_chromosomes


def split(fragments: Iterable[Fragments], groups: Mapping[str, str]) -> Iterator[tuple[str, Fragments]]:
    """Give the fragments of the barcodes that have a group, piece by piece, each with its group's name."""
    names, group_of, barcodes = sorted(set(groups.values())), np.zeros(0, np.int64), list[str]()
    codes = {barcode: names.index(name) for barcode, name in groups.items()}
    for piece in fragments:
        barcodes = piece.barcodes
        group_of = np.append(group_of, np.array([codes.get(each, -1) for each in barcodes[len(group_of) :]], np.int64))
        for code, rows in _rows_by(group_of[piece.barcode]).items():
            if code >= 0:
                yield names[code], piece.take(rows)
    if groups and not (group_of >= 0).any():
        problem = f"no labelled barcode ({examples(groups)}) is among the fragments' ({examples(barcodes)})"
        raise InputError(problem, "Label barcodes as the fragments spell them")


def on_genome(fragments: Iterable[Fragments], sizes: Mapping[str, int]) -> Iterator[tuple[str, Fragments]]:
    """Give pieces of one nuclear chromosome, each under the genome's name for it."""
    names, seen = {chromosome_key(name): name for name in sizes if chromosome_key(name) != "M"}, list[str]()
    for piece in fragments:
        seen = piece.chromosomes
        for chrom, rows in _rows_by(piece.chrom).items():
            if name := names.get(chromosome_key(seen[chrom])):
                yield name, piece.take(rows[piece.end[rows] <= sizes[name]])
    require_shared_chromosomes("the fragments", seen, "the genome", sizes)


def coverage(fragments: Iterable[Fragments], sizes: Mapping[str, int], step: int) -> Iterator[pd.DataFrame]:
    """Give each chromosome's stretches of equal `value`: the fragments that touch a step, per million fragments."""
    changes, total = {name: np.zeros(size // step + 2, np.int32) for name, size in sizes.items()}, 0
    for name, piece in on_genome(fragments, sizes):
        np.add.at(changes[name], piece.start // step, np.int32(1))
        np.add.at(changes[name], (piece.end - 1) // step + 1, np.int32(-1))
        total += len(piece.start)
    for name in sorted(sizes):
        steps = np.flatnonzero(changes[name])
        depth, edges = changes[name][steps].cumsum()[:-1], np.minimum(steps * step, sizes[name])
        track = {"chrom": name, "start": edges[:-1], "end": edges[1:], "value": depth * 1e6 / max(total, 1)}
        yield pd.DataFrame(track)[depth > 0]


def _rows_by(codes: np.ndarray) -> dict[int, np.ndarray]:
    return pd.Series(codes).groupby(codes).indices
