"""Parameters of the tree and of DMR calling."""

from typing import Literal

from pydantic import Field

from cisweave.core.options import Options


class TreeOptions(Options):
    """What the tree is of."""

    level: Literal["cluster", "subcluster"] = "cluster"
    """Which cell types are pooled and compared: cluster for the major types, or subcluster."""
    replicate: str | None = None
    """A column of the methylome sheet, such as donor, whose values are replicates within each type."""
    resamples: int = Field(200, ge=1, le=10_000)
    """Times that the cells are resampled for each node's support."""


class SiteOptions(Options):
    """Which cytosines are tested."""

    merge_strands: bool = True
    """Whether the two cytosines of a CpG are summed and tested as one site."""
    autosomes_only: bool = True
    """Whether to leave out the sex chromosomes and mitochondria."""


class FdrOptions(Options):
    """What makes a site differential."""

    fdr: float = Field(0.01, gt=0, le=1)
    """Highest genome-wide q-value of a differential site."""


class GroupOptions(FdrOptions):
    """Which groups are tested."""

    min_cells: int = Field(10, ge=1)
    """Fewest cells of a group that is tested. It does not apply to bulk samples."""
    min_coverage: float = Field(1, ge=0)
    """Fewest calls of a group that is tested, for each CpG that the best sample covers."""


class CallOptions(FdrOptions):
    """How differential sites are joined into regions."""

    max_gap: int = Field(250, ge=1)
    """Greatest distance between neighbouring differential sites of one DMR, in bases."""
    min_sites: int = Field(2, ge=1)
    """Fewest differential sites in a DMR."""
    min_difference: float = Field(0.3, ge=0, lt=1)
    """A group's mCG level in a DMR must differ from that of the others by more than this."""
    min_replicates: int = Field(2, ge=1)
    """How many of a group's replicates must each show that difference. Of fewer, all must."""


class DmrOptions(CallOptions, GroupOptions, SiteOptions):
    """Every step from methylomes to DMRs."""
