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


class LevelOptions(TrackOptions):
    """How methylation is drawn."""

    mch_step: int = Field(5000, ge=10)
    """Resolution of the mCH tracks, in bases."""


class GmcyOptions(Options):
    """How open chromatin is found in NOMe cell types."""

    gmcy_fold: float = Field(2.5, gt=0)
    """A GCY site is GmCY if its level is over this many times that of the surrounding 100 kb."""
    gmcy_extension: int = Field(146, ge=2, le=2000)
    """Bases that each GmCY site is widened to, around itself."""
    gmcy_fdr: float = Field(0.01, gt=0, lt=1)
    """Highest q-value of a peak of GmCY sites."""
