"""Names of chromosomes, and users' labels as file names."""

import hashlib
import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from cisweave.core.errors import InputError, examples

NOT_AUTOSOMES = ["X", "Y", "Z", "W", "M"]


def chromosome_key(name: str) -> str:
    """Give what `chr1` and `1`, or `chrM` and `MT`, have in common. Inputs are matched on this."""
    key = name[3:] if name[:3].lower() == "chr" else name
    return "M" if key == "MT" else key


def is_autosome(name: str) -> bool:
    """Tell whether a chromosome is neither a sex chromosome nor mitochondrial."""
    return not is_among(name, NOT_AUTOSOMES)


def is_among(name: str, chromosomes: Iterable[str]) -> bool:
    """Tell whether a sequence is one of some chromosomes, or an unplaced part of one, such as `chrY_random`."""
    return not {chromosome_key(name), chromosome_key(name).partition("_")[0]}.isdisjoint(
        map(chromosome_key, chromosomes)
    )


def require_shared_chromosomes(what: str, names: Iterable[str], against: str, others: Iterable[str]) -> None:
    """Refuse two inputs that both have chromosomes, but none in common."""
    ours, theirs = ({chromosome_key(name): name for name in side} for side in (names, others))
    if ours and theirs and ours.keys().isdisjoint(theirs):
        raise InputError(
            f"no chromosome of {what} ({examples(ours.values())}) is in {against} ({examples(theirs.values())})",
            "Use files of one genome",
        )


def on_chromosomes(pieces: Iterable[tuple[str, Any]], names: Collection[str], what: str) -> Iterator[tuple[str, Any]]:
    """Give the pieces that are on a genome's chromosomes, under its names for them. Some piece must be."""
    known, seen = {chromosome_key(name): name for name in names}, {}  # type: ignore[var-annotated]
    for chrom, piece in pieces:
        seen[chrom] = None
        if len(piece) and (name := known.get(chromosome_key(chrom))):
            yield name, piece
    require_shared_chromosomes(what, seen, "the genome", names)


def file_stem(label: str) -> str:
    """Turn a label into a name that is safe in any file system and shell, and that no other label shares."""
    plain = re.sub(r"[^A-Za-z0-9_-]+", "_", label).lstrip("-")[:100]
    return label if plain == label else f"{plain}.{hashlib.sha256(label.encode()).hexdigest()[:8]}"
