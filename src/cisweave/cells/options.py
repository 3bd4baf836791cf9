"""Parameters of the methylome embedding."""

from pydantic import Field

from cisweave.core.options import Options


class EmbeddingOptions(Options):
    """How methylomes are embedded and labelled."""

    labels: str | None = None
    """A column of the methylome sheet that holds your own cell types, to use in place of Leiden clusters."""
    features: int = Field(3000, ge=1)
    """Most variable bins to keep, for each of mCG and mCH."""
    components: int = Field(20, ge=1, le=200)
    """Principal components to keep, for each of mCG and mCH."""
    min_depth: float = Field(0.1, ge=0, le=1)
    """Bins with less than this share of the median coverage are left out, as are such cells unless labelled."""
