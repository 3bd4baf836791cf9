"""Trees of cell types."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple


class Sample(NamedTuple):
    """One methylome of a cell type: a pool of its cells or, with none, a bulk sample. `stem` names its files."""

    stem: str
    replicate: str = ""
    cells: tuple[str, ...] = ()


@dataclass(frozen=True)
class Node:
    """A cell type with its samples, or the common ancestor of some daughters."""

    name: str
    height: float = 0.0
    daughters: tuple[Node, ...] = ()
    samples: tuple[Sample, ...] = ()
    support: float | None = None

    def walk(self) -> Iterator[Node]:
        """Give this node and all below it, parents first."""
        yield self
        for daughter in self.daughters:
            yield from daughter.walk()

    def leaves(self) -> list[Node]:
        """Give the cell types under this node."""
        return [node for node in self.walk() if not node.daughters]

    def cells(self) -> list[str]:
        """Give the cells of those types."""
        return [cell for leaf in self.leaves() for sample in leaf.samples for cell in sample.cells]


def sister_of(name: str, daughters: list[str]) -> str:
    """Name what a branch is compared with: the other daughters of its node."""
    return " + ".join(other for other in daughters if other != name)
