"""Parameters of the methylome cell types."""

from typing import Literal

from pydantic import Field

from cisweave.core.options import Options


class QualityOptions(Options):
    """Which methylomes are kept. A cut-off that is not given is set from the typical cell."""

    min_calls: int | None = Field(None, ge=0)
    """Fewest CG calls of a cell. By default, a tenth of the typical cell's."""
    min_reads: int | None = Field(None, ge=0)
    """Fewest reads of a cell, from the sheet's column reads. By default, a tenth of the typical cell's."""
    min_mapping_rate: float | None = Field(None, ge=0, le=1)
    """Lowest value in the sheet's column mapping_rate. By default, a third of the typical cell's."""
    min_mcg: float | None = Field(None, ge=0, le=1)
    """Lowest mCG level of a cell. By default, a third of the typical cell's."""
    max_mch: float | None = Field(None, ge=0, le=1)
    """Highest mCH level of a cell. By default, 0.2."""
    max_mccc: float | None = Field(None, ge=0, le=1)
    """Highest mCCC level of a cell, which bounds non-conversion. By default, five times the typical cell's, or 0.03."""


class RnaOptions(Options):
    """Whose RNA is used."""

    min_genes: int | None = Field(None, ge=1)
    """Fewest expressed genes for a cell's RNA to count. By default, 200, or a tenth of the typical cell's if less."""


class FeatureOptions(RnaOptions):
    """What cells are compared by."""

    autosomes_only: bool = True
    """Whether to leave out the sex chromosomes and mitochondria, so that donors do not cluster by sex."""
    min_bin_coverage: float | None = Field(None, ge=0)
    """Fewest calls of a bin in the mean cell. By default, a quarter of the typical bin's."""
    max_bin_coverage: float | None = Field(None, gt=0)
    """Most calls of a bin in the mean cell. By default, three times the typical bin's."""
    features: int = Field(3000, ge=1)
    """Most variable features to keep, for each of mCG, mCH and RNA."""
    components: int | None = Field(None, ge=1, le=100)
    """Principal components of each modality. By default, those that stand above the noise, up to 50."""
    accessibility: Literal["jaccard", "topics"] = "jaccard"
    """How NOMe cells are compared: jaccard, as in SnapATAC, or topics."""
    mcg_weight: float = Field(1, ge=0)
    """Weight of mCG in bins. At 1, the noise of every modality is equally loud; 0 leaves one out."""
    mch_weight: float = Field(1, ge=0)
    """Weight of mCH in bins."""
    vmr_weight: float = Field(1, ge=0)
    """Weight of the variably methylated regions."""
    rna_weight: float = Field(1, ge=0)
    """Weight of RNA."""
    nome_weight: float = Field(1, ge=0)
    """Weight of NOMe accessibility."""
    batch: str | None = None
    """Columns to integrate across, split by commas. By default, technology and donor, if the sheet has them."""
    integration: Literal["harmony", "scanorama", "none"] = "harmony"
    """How batches are integrated: harmony, scanorama or none."""

    @property
    def batch_columns(self) -> list[str]:
        """The columns that `batch` names."""
        return [name.strip() for name in self.batch.split(",")] if self.batch else []


class ConsensusOptions(Options):
    """How Leiden runs become clusters."""

    neighbours: int = Field(25, ge=2, le=500)
    """Nearest neighbours of each cell, for Leiden and UMAP."""
    runs: int = Field(200, ge=1, le=1000)
    """Leiden runs that each consensus is of."""
    resolution: float | None = Field(None, gt=0)
    """Leiden resolution of the major types. By default, the highest up to 0.5 that meets the next three."""
    max_outliers: float = Field(0.05, gt=0, le=1)
    """Share of the cells that outliers must stay under."""
    min_accuracy: float = Field(0.95, ge=0, lt=1)
    """Balanced accuracy that a forest must exceed in learning the clusters."""
    min_cluster_size: int = Field(30, ge=1)
    """Fewest cells of the mean cluster."""


class BranchOptions(RnaOptions):
    """What makes a gene differ between groups of cells."""

    marker_fdr: float = Field(0.01, gt=0, le=1)
    """q-value that a marker must stay under."""
    marker_difference: float = Field(0.3, ge=0)
    """How much lower a marker's methylation must be in its cluster, as a share of the cells' own level."""
    marker_fold: float = Field(2, ge=1)
    """How many times higher a marker's RNA must be in its cluster."""


class MarkerOptions(BranchOptions):
    """What else makes it a marker, and how many a cluster needs."""

    marker_auroc: float = Field(0.8, ge=0.5, lt=1)
    """AUROC that a marker must exceed."""
    min_markers: int | None = Field(None, ge=0)
    """Clusters with fewer methylation markers merge. By default, two merge unless 10 markers or a gap part them."""
    min_marker_score: float = 2
    """Least Z-score of your markers of a cell type for a cluster to take its name."""


class TypeOptions(MarkerOptions, ConsensusOptions, FeatureOptions, QualityOptions):
    """How methylomes become cell types."""

    labels: str | None = None
    """A column of the methylome sheet that holds your own major types. Only the cut-offs that you give then apply."""
    subclusters: bool = True
    """Whether to seek subtypes within each major type."""
    subcluster_resolution: float | None = Field(None, gt=0)
    """Leiden resolution of the subtypes. By default it is sought for each major type, up to 0.8."""
    tsne: bool | None = None
    """Whether to draw a t-SNE map too. By default, for up to 10,000 cells, since more take many minutes."""
