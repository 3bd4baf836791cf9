"""The base of every group of parameters."""

from pydantic import BaseModel, ConfigDict


class Options(BaseModel):
    """Parameters with their defaults, limits and help.

    The command line, the study file, the Nextflow schema and the parameter page all derive from these.
    """

    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, allow_inf_nan=False, defer_build=True
    )
