"""Parameters of the methyl-SELEX analyses."""

from pydantic import Field

from cisweave.core.options import Options


class AccessibilityOptions(Options):
    """How accessibility is measured at a match."""

    flank: int = Field(100, ge=1, le=10_000)
    """GCY sites within this many bases of a match's centre count for it."""
    fold: float = Field(2.5, gt=1)
    """A GCY site is GmCY if its level is over this many times that of the surrounding 100 kb."""


class RankingOptions(Options):
    """Which motifs are ranked, and which of them are called sensitive."""

    min_matches: int = Field(10, ge=1)
    """Fewest matches, in each of hypo- and hypermethylated DMRs, for a cell type to count towards a motif."""
    fdr: float = Field(0.05, gt=0, le=1)
    """Highest q-value of a motif that is called sensitive to methylation."""
