"""The base of every group of parameters, and the one group that stages share."""

from pydantic import BaseModel, ConfigDict, Field


class Options(BaseModel):
    """Parameters with their defaults, limits and help.

    The command line, the study file, the Nextflow schema and the parameter page all derive from these.
    """

    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, allow_inf_nan=False, defer_build=True
    )


class GraphOptions(Options):
    """How cells are clustered."""

    neighbours: int = Field(25, ge=2, le=500)
    """Nearest neighbours of each cell, for Leiden and UMAP."""
    resolution: float = Field(0.6, gt=0)
    """Leiden resolution; higher gives more clusters."""
