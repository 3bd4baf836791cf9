"""The common form of topics, peaks, DMRs and the user's own regions."""

from dataclasses import dataclass

import pandas as pd

from cisweave.core.names import file_stem

#: The kind of a set that is in every heritability model, and is not tested.
CONTROL = "control"


@dataclass(frozen=True, eq=False)
class RegionSet:
    """Named regions, and where they came from.

    docs/outputs.md lists each `kind`. DMRs also have a `direction` (hypo or hyper), and those of a branch have the
    `node` that it leaves and its `sister`. `assay` is that of a matrix or of peaks, and `cells` counts the cell type's.
    """

    name: str
    kind: str
    regions: pd.DataFrame
    build: str = ""
    cell_type: str = ""
    node: str = ""
    sister: str = ""
    direction: str = ""
    assay: str = ""
    cells: int | None = None

    @property
    def stem(self) -> str:
        """A name for files and LD score columns, unique within a study."""
        return file_stem(f"user_{self.name}" if self.kind == "user" else self.name)
