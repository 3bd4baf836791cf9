"""Parameters of the matrices."""

from pydantic import Field

from cisweave.core.options import Options


class FragmentOptions(Options):
    """Which barcodes are cells."""

    min_fragments: int | None = Field(None, ge=1)
    """Fewest counts in regions for a barcode to be a cell. By default, a tenth of the depth-weighted median."""


class MethylomeOptions(Options):
    """How methylation calls are counted."""

    nome: bool = False
    """Whether the cells had NOMe treatment, so that GpC methylation marks open chromatin."""
    bin_size: int = Field(100_000, ge=1000)
    """Width of the methylation bins, in bases."""
    nome_bin_size: int = Field(5000, ge=100)
    """Width of the bins of the binary NOMe matrix, in bases."""
    nome_span: int = Field(500, ge=3)
    """Three consecutive methylated GCY sites mark a bin as open if they span less than this."""
