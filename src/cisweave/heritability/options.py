"""Parameters of LD score regression."""

from pydantic import Field

from cisweave.core.options import Options


class MatchOptions(Options):
    """How many of the regression's SNPs a trait must have."""

    min_match: float = Field(0.2, ge=0, le=1)
    """Least share of the regression's SNPs that a trait must have. Above 0, it also needs some on each chromosome."""


class MungeOptions(MatchOptions):
    """Which SNPs of a GWAS are kept."""

    min_info: float = Field(0.9, ge=0, le=1)
    """Lowest imputation quality, where the file gives one."""
    min_maf: float = Field(0.01, ge=0, lt=0.5)
    """The minor allele frequency must be above this, where the file gives one."""


class SetOptions(Options):
    """How region sets become annotations."""

    padding: int = Field(0, ge=0, le=1_000_000)
    """Bases to add on each side of every region that is tested."""
    min_lifted: float | None = Field(None, gt=0, le=1)
    """Least share of a region's bases that one chain must align. By default 0.95, or 0.5 between species."""
    union_control: bool | None = None
    """Whether the union of all sets is in every model. By default, if they are lifted from another species."""


class ModelOptions(MatchOptions):
    """Which models are fitted."""

    joint: bool = True
    """Whether to fit the sets of each kind together too, as the paper does."""


class WindowOptions(Options):
    """Which SNPs count towards an LD score."""

    window_cm: float = Field(1, gt=0)
    """Distance on either side of a SNP, in centimorgans."""
    window_kb: float | None = Field(None, gt=0)
    """Distance in kilobases, to use in place of window_cm for a panel with no genetic map."""
    chunk: int = Field(50, ge=1)
    """Windows grow to whole chunks of this many SNPs, as ldsc's do. 1 gives exact windows."""
