"""Parameters of the topic models."""

from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from cisweave.core.names import NOT_AUTOSOMES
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
    exclude_chromosomes: list[str] = Field(NOT_AUTOSOMES)
    """Chromosomes that do not shape the model, so that donors' sex cannot split a cell type."""
    beta_levels: int = Field(1, ge=1, le=100)
    """For methylation: 1 takes the regions with a beta value above 0.5; more weighs each by up to so many tokens."""

    @field_validator("exclude_chromosomes", mode="before")
    @classmethod
    def _as_names(cls, value: object) -> list[str]:
        return [name for each in (value if isinstance(value, list) else [value]) for name in str(each).split(",")]

    @model_validator(mode="after")
    def _leaves_sweeps_to_record(self) -> Self:
        if (self.burn_in or 0) >= self.iterations:
            raise ValueError(f"burn_in ({self.burn_in}) must be below iterations ({self.iterations})")
        return self


class CheckpointOptions(Options):
    """How often a long fit is saved."""

    checkpoint_minutes: float = Field(15, ge=0)
    """Minutes between the checkpoints of a long fit. They do not change its result."""


class SelectionOptions(Options):
    """How a model is chosen."""

    plateau: float = Field(0.01, ge=0)
    """The fewest topics are chosen whose log-likelihood per token is within this of the best."""


class CellOptions(Options):
    """How the cells of a model are labelled and drawn."""

    labels: str = "leiden"
    """What later steps take for cell types: leiden, ward, or a column of your own. With ATAC, only for that."""
    ward_clusters: int | None = Field(None, ge=1)
    """Clusters to cut Ward's tree into. By default, as many as Leiden finds."""
    batch: str | None = None
    """A column, such as sample, whose effect Harmony removes before clustering. With ATAC, only for that."""
    tsne: bool = False
    """Whether to draw a t-SNE map too, which takes minutes for tens of thousands of cells."""


class RegionOptions(Options):
    """How topics become region sets."""

    binarisation: Literal["gamma", "otsu", "top"] = "gamma"
    """What sets a topic's threshold: gamma, otsu or top."""
    gamma_quantile: float = Field(0.975, gt=0, lt=1)
    """For gamma: a topic's regions are those that score above this quantile of a gamma fit."""
    top_regions: int = Field(2000, ge=1)
    """For top: how many regions a topic has."""


class DarOptions(Options):
    """Which regions are differentially accessible."""

    dar_fdr: float = Field(0.05, gt=0, le=1)
    """Highest q-value of a differentially accessible region."""
    dar_fold: float = Field(1.5, ge=1)
    """Least fold by which it is more open in its cluster than in the other cells."""


class ActivityOptions(Options):
    """How gene activity is kept and read."""

    activity_genes: int = Field(2000, ge=1)
    """Most variable genes whose activity is stored for every cell, beside the markers."""
    min_marker_score: float = 2
    """Least Z-score of a cell type's markers for a cluster to take its name."""


class GreatOptions(Options):
    """What gene sets are tested against."""

    gene_set_background: Literal["regions", "genome"] = "regions"
    """The study's own regions, or every base of the genome, as in GREAT's default."""


class LiftOptions(Options):
    """Which regions carry over to another genome."""

    min_lifted: float = Field(0.1, gt=0, le=1)
    """Least share of a region's bases that one chain must align. UCSC uses 0.1 between species, 0.95 within one."""
