"""Parameters of LD score regression."""

from pydantic import Field

from cisweave.core.options import Options


class MungeOptions(Options):
    """Which SNPs of a GWAS are kept."""

    min_info: float = Field(0.9, ge=0, le=1)
    """Lowest imputation quality, where the file gives one."""
    min_maf: float = Field(0.01, ge=0, lt=0.5)
    """The minor allele frequency must be above this, where the file gives one."""


class WindowOptions(Options):
    """Which SNPs count towards an LD score."""

    window_cm: float = Field(1, gt=0)
    """Distance on either side of a SNP, in centimorgans."""
    window_kb: float | None = Field(None, gt=0)
    """Distance in kilobases, to use in place of window_cm for a panel with no genetic map."""
    chunk: int = Field(50, ge=1)
    """Windows grow to whole chunks of this many SNPs, as ldsc's do. 1 gives exact windows."""
