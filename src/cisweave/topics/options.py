"""Parameters of the topic models."""

from typing import Self

from pydantic import Field, model_validator

from cisweave.core.options import Options

MOST_TOPICS = 1000


class SamplerOptions(Options):
    """How a model is fitted."""

    iterations: int = Field(500, ge=1)
    """Gibbs sweeps, burn-in included."""
    burn_in: int | None = Field(None, ge=0)
    """Sweeps before counts are averaged. By default, half of the iterations."""
    alpha: float = Field(50, gt=0)
    """Prior weight of a cell's topics in total; each topic gets this over the number of topics."""
    beta: float = Field(0.1, gt=0)
    """Prior weight of each region in a topic."""

    @model_validator(mode="after")
    def _leaves_sweeps_to_record(self) -> Self:
        if (self.burn_in or 0) >= self.iterations:
            raise ValueError(f"burn_in ({self.burn_in}) must be below iterations ({self.iterations})")
        return self


class SelectionOptions(Options):
    """How a model is chosen, and its topics turned into region sets."""

    plateau: float = Field(0.01, ge=0)
    """The fewest topics are chosen whose log-likelihood per token is within this of the best."""
    gamma_quantile: float = Field(0.975, gt=0, lt=1)
    """A topic's regions are those that score above this quantile of a gamma fit."""
