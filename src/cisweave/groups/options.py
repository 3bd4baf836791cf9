"""Parameters of peaks and tracks."""

from pydantic import Field

from cisweave.core.options import Options


class PeakOptions(Options):
    """How MACS3 calls peaks."""

    peak_fdr: float = Field(0.05, gt=0, lt=1)
    """Highest q-value of a peak."""
    extension: int = Field(146, ge=2, le=2000)
    """Bases that each fragment end is widened to, around itself."""


class ConsensusOptions(Options):
    """How the peaks of clusters are merged."""

    peak_width: int = Field(500, ge=2)
    """Width of the consensus peaks, around their summits."""


class TrackOptions(Options):
    """How coverage is drawn."""

    track_step: int = Field(50, ge=10)
    """Resolution of the tracks, in bases."""
