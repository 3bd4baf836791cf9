"""Parameters of the matrices."""

from typing import Literal

from pydantic import Field

from cisweave.core.options import Options


class FragmentOptions(Options):
    """Which barcodes are cells. A cut-off that is not given is set from each sample's typical cell."""

    min_fragments: int | None = Field(None, ge=0)
    """Fewest distinct nuclear fragments of a cell. By default, a tenth of the typical cell's."""
    min_tss_enrichment: float | None = Field(None, ge=0)
    """Lowest TSS enrichment of a cell. By default, a third of the typical cell's."""
    min_in_peaks: float | None = Field(None, ge=0, le=1)
    """Lowest share of a cell's fragments that are in peaks. By default, a third of the typical cell's."""
    max_mitochondrial: float | None = Field(None, ge=0, le=1)
    """Highest share of a cell's fragments that are mitochondrial. By default, five times the typical cell's, or 0.1."""
    max_duplicates: float | None = Field(None, ge=0, le=1)
    """Highest share of a cell's read pairs that are duplicates. By default there is no limit."""
    min_mapped: float | None = Field(None, ge=0, le=1)
    """From BAM: lowest share of a cell's reads that are mapped. By default, 0.8."""
    min_properly_paired: float | None = Field(None, ge=0, le=1)
    """From BAM: lowest share of a cell's mapped, paired reads that are in proper pairs. By default, 0.9."""
    min_sample_tss_enrichment: float = Field(3, ge=0)
    """A sample whose pooled fragments score less is taken to be of another genome build, and stops the run."""


class BinOptions(Options):
    """What is counted where there are no peaks yet."""

    bin_size: int = Field(5000, ge=100)
    """Width of the bins that the first clusters are found in, in bases."""


class ImportOptions(Options):
    """What an existing matrix holds."""

    beta_values: bool = False
    """Whether the matrix holds methylation levels from 0 to 1, in place of counts."""


class MethylomeOptions(Options):
    """How methylation calls are counted."""

    nome: bool = False
    """Whether the cells had NOMe treatment, so that GpC marks open chromatin. A sheet's column nome exempts some."""
    bin_size: int = Field(100_000, ge=1000)
    """Width of the methylation bins, in bases."""
    nome_bin_size: int = Field(5000, ge=100)
    """Width of the bins of the binary NOMe matrix, in bases."""
    nome_span: int = Field(500, ge=3)
    """Three consecutive methylated GCY sites mark a bin as open if they span less than this."""
    topic_context: Literal["CG", "CH"] | None = None
    """CG or CH, to model topics of that methylation too."""


class VmrOptions(Options):
    """How variably methylated regions are found."""

    vmr_bandwidth: int = Field(1000, ge=2)
    """Width of the kernel that smooths the mean of all cells, in bases."""
    vmr_width: int = Field(2000, ge=100)
    """Width of the windows that slide along the genome, 100 bases at a time."""
    vmr_share: float = Field(0.02, gt=0, le=1)
    """Share of the windows that count as variable."""
    vmr_min_cells: int = Field(6, ge=2)
    """Fewest cells that must cover a window."""
