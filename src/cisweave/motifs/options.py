"""Parameters of motif scanning and enrichment."""

from pydantic import Field

from cisweave.core.options import Options


class JasparOptions(Options):
    """Which motifs are used when no file is given."""

    jaspar: int = Field(2018, ge=2014, le=2026, multiple_of=2)
    """Release of JASPAR whose CORE vertebrate motifs are used."""


class ScanOptions(Options):
    """What counts as a match."""

    threshold: float = Field(1e-5, gt=0, le=0.01)
    """Highest p-value of a match."""
    background_gc: float = Field(0.5, ge=0.1, le=0.9)
    """GC content of the random sequence that p-values refer to. FIMO's own table has 0.4509."""


class CentreOptions(Options):
    """What part of a region is scored."""

    window: int = Field(500, ge=20, le=10_000)
    """Bases scored around each region's centre. Wider regions, but for DMRs, get their median width, up to 10 kb."""


class SignificanceOptions(Options):
    """What counts as a result."""

    fdr: float = Field(0.05, gt=0, le=1)
    """Highest q-value of a motif that is enriched or depleted. Only such motifs' sites are written."""


class RegulatorOptions(SignificanceOptions):
    """Which motifs point to regulators."""

    min_fold: float = Field(1.2, ge=1)
    """Least fold enrichment of such a motif."""
    min_dmrs: int = Field(0, ge=0)
    """Fewest DMRs of a node whose regulators are sought. The paper asks for 10,000."""


class EnrichmentOptions(SignificanceOptions, CentreOptions):
    """How regions and their background are chosen."""

    match_background: bool = True
    """Whether the background is matched to the foreground in GC and CpG content, length and masking."""
    background_ratio: int = Field(4, ge=1, le=100)
    """Most background sequences to draw for each foreground one."""
    against_sister: bool = False
    """Whether the background of a branch's DMRs is drawn from those of its sister."""


class TargetOptions(CentreOptions):
    """How motifs are scored on rankings of the study's regions, as by cisTarget."""

    auc_share: float = Field(0.005, gt=0, le=0.5)
    """Top share of a ranking that the AUC is taken over. It is widened to 500 regions, or a tenth of them all."""
    min_nes: float = 3
    """Least normalised enrichment score of a motif that gets a leading edge and joins a cistrome."""
    target_fdr: float = Field(0.05, gt=0, le=1)
    """Highest permutation q-value of such a motif."""
