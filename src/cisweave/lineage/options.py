"""Parameters of DMR calling."""

from pydantic import Field

from cisweave.core.options import Options


class DmrOptions(Options):
    """How differential sites are found and joined into regions."""

    fdr: float = Field(0.01, gt=0, le=1)
    """Highest genome-wide q-value of a differential site."""
    max_gap: int = Field(250, ge=1)
    """Greatest distance between neighbouring differential sites of one DMR, in bases."""
    min_sites: int = Field(2, ge=1)
    """Fewest differential sites in a DMR."""
    min_difference: float = Field(0.3, ge=0, lt=1)
    """A DMR's two mCG levels must differ by more than this."""
    merge_strands: bool = True
    """Whether the two cytosines of a CpG are summed and tested as one site."""
