"""A binary tree of cell types."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Node:
    """A cell type, or the common ancestor of two daughters."""

    name: str
    height: float = 0.0
    daughters: tuple["Node", ...] = ()

    def walk(self) -> Iterator["Node"]:
        """Give this node and all below it, parents first."""
        yield self
        for daughter in self.daughters:
            yield from daughter.walk()

    def leaves(self) -> list[str]:
        """Give the cell types under this node."""
        return [node.name for node in self.walk() if not node.daughters]
