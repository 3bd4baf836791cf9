"""The common form of topics, peaks, DMRs and the user's own regions."""

from dataclasses import dataclass

import pandas as pd

from cisweave.core.names import file_stem


@dataclass(frozen=True, eq=False)
class RegionSet:
    """Named regions, and where they came from.

    `kind` is topic, cell_type_dar, cell_type_peak, branch_dmr, branch_site, cell_type_dmr or user. DMRs also have a
    `direction` (hypo or hyper), and those of a branch have the `node` that it leaves and its `sister`.
    """

    name: str
    kind: str
    regions: pd.DataFrame
    build: str = ""
    cell_type: str = ""
    node: str = ""
    sister: str = ""
    direction: str = ""

    @property
    def stem(self) -> str:
        """A name for files and LD score columns, unique within a study."""
        return file_stem(f"user_{self.name}" if self.kind == "user" else self.name)
