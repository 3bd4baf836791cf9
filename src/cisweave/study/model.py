"""A study's parameter file. Each section joins a stage's inputs to its options."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from cisweave.cells.options import TypeOptions
from cisweave.core.options import GraphOptions, Options
from cisweave.groups.options import ConsensusOptions, GmcyOptions, LevelOptions, PeakOptions
from cisweave.heritability.options import ModelOptions, MungeOptions, SetOptions, WindowOptions
from cisweave.lineage.options import DmrOptions, TreeOptions
from cisweave.matrix.options import BinOptions, FragmentOptions, ImportOptions, MethylomeOptions, VmrOptions
from cisweave.motifs.options import EnrichmentOptions, JasparOptions, RegulatorOptions, ScanOptions, TargetOptions
from cisweave.reads.options import BamOptions
from cisweave.selex.options import AccessibilityOptions, RankingOptions
from cisweave.topics.options import (
    MOST_TOPICS,
    ActivityOptions,
    CellOptions,
    CheckpointOptions,
    DarOptions,
    GreatOptions,
    LiftOptions,
    RegionOptions,
    SamplerOptions,
    SelectionOptions,
)


def _as_list(value: Any) -> Any:
    """Take one value for a list of one, and `1,2` from a command line for a list of two."""
    return value if isinstance(value, list) else value.split(",") if isinstance(value, str) else [value]


# What an address names: a file, a sheet that the study task reads, a file or folder, or how several files' names begin.
FILE, SHEET, STORE, PREFIX = KINDS = "file", "sheet", "store", "prefix"
File = Annotated[str | None, FILE]
Sheet = Annotated[str | None, SHEET]
Prefix = Annotated[str | None, PREFIX]
Several = BeforeValidator(_as_list)


class Genome(Options):
    """The genome that the study's reads were mapped to."""

    build: str = ""
    """Its name, such as hg19. Needed for heritability."""
    fasta: File = None
    """Its sequence, plain or compressed. Needed for motifs in regions."""
    chrom_sizes: File = None
    """Chromosome names and lengths. Methylomes, peaks and tracks need this or the sequence."""
    genes: File = None
    """Genes, as GTF or as BED with names and strands, for methylation in them, TSS enrichment and annotation."""
    tss: File = None
    """BED file of transcription start sites, in place of the genes' own."""
    blacklist: File = None
    """BED file of regions to keep out of peaks and topic models."""


class Atac(BamOptions, ImportOptions, BinOptions, FragmentOptions):
    """Single-cell ATAC: fragments, BAM, or a matrix that exists already."""

    samples: Sheet = None
    """Sheet with the columns sample and either fragments or bam, barcode for a BAM of one cell, and any of your own."""
    matrix: File = None
    """Counts as Matrix Market, 10x's .h5 or .h5ad, in place of samples."""
    regions: File = None
    """BED file of the peaks to count in, or of Matrix Market's rows. Without it, peaks are called."""
    cells: File = None
    """The barcodes that are cells, or a sheet of them with the columns sample, barcode and any of your own."""
    bin_topics: int = Field(20, ge=2, le=MOST_TOPICS)
    """Topics of the model of bins, whose clusters the peaks are called in."""


class Methylomes(VmrOptions, MethylomeOptions):
    """Single-cell or bulk methylomes."""

    cells: Sheet = None
    """Sheet with the columns cell and either allc or bismark, and any of your own."""
    counts: Annotated[list[str], Several, STORE] = Field([])
    """ALLCools' MCDS, or the counts.h5mu of earlier runs, in place of counting. A sheet then chooses the cells."""
    rna: Annotated[list[str], Several, STORE] = Field([])
    """The same cells' RNA counts: 10x's folder or .h5, .h5ad, or featureCounts' table."""
    vmrs: bool | None = None
    """Whether to compare cells in variably methylated regions too. By default, if all come as Bismark's files."""
    topic_regions: File = None
    """BED file of the regions to model methylation topics in. By default, the bins."""
    batch_size: int = Field(64, ge=1, le=500)
    """Cells that one task reads, here and from BAM."""


class Topics(
    LiftOptions, GreatOptions, ActivityOptions, DarOptions, RegionOptions, GraphOptions, CellOptions, SelectionOptions,
    CheckpointOptions, SamplerOptions,
):  # fmt: skip
    """Topic models of the ATAC, NOMe and methylation matrices, their cells and their regions."""

    counts: Annotated[list[Annotated[int, Field(ge=2, le=MOST_TOPICS)]], Several] = Field(
        [5, 10, 15, 20, 30, 40, 50], min_length=1
    )
    """Numbers of topics to try; each is one task."""
    replicates: int = Field(2, ge=0, le=20)
    """Further fits of the chosen count, from other seeds, that tell how stable each topic is."""
    markers: File = None
    """Sheet with the columns cell_type and gene, to name clusters by."""
    gene_sets: File = None
    """Gene sets in GMT format, to test the topics' regions for."""
    reference: File = None
    """The model.h5ad of an earlier study, to project the ATAC cells on and to compare the topics with."""
    chain: File = None
    """Chain file from the reference's genome to this one, if they differ."""


class Groups(GmcyOptions, LevelOptions, ConsensusOptions, PeakOptions):
    """Peaks and tracks of the cell types."""

    call_peaks: bool = False
    """Whether to call each ATAC type's peaks even though atac.regions is given. Without those, they always are."""
    nome_peaks: bool = True
    """Whether to call each NOMe type's open chromatin, which needs MACS3."""


class Cells(TypeOptions):
    """Cell types from methylomes."""

    markers: File = None
    """Sheet with the columns cell_type and gene, to name the major types by."""


class Lineage(DmrOptions, TreeOptions):
    """The tree of cell types, and DMRs between the daughters of each node and among all the types."""

    classes: File = None
    """Sheet with the columns class, and cell or cell_type. Each class gets a tree of its own."""
    tree: File = None
    """Your own tree or trees of the cell types, in Newick format."""
    bulk: Sheet = None
    """Sheet of bulk methylomes, with the columns sample and allc, and group where some are replicates."""


class Motifs(TargetOptions, RegulatorOptions, EnrichmentOptions, JasparOptions):
    """Motif enrichment in every region set, and the regulators of each branch."""

    file: File = None
    """Motifs in MEME or TRANSFAC format, in place of JASPAR."""
    factors: File = None
    """Sheet with the columns motif (an id or name) and gene, for factors that a motif's name does not give."""
    sequences: File = None
    """FASTA of sequences to test, beside the region sets."""
    background: File = None
    """FASTA or BED to draw the background from, in place of the rest of the genome."""


class Selex(RankingOptions, AccessibilityOptions, ScanOptions):
    """methyl-SELEX motifs at each branch's differential sites and, with NOMe, their accessibility."""

    motifs: Annotated[list[str], Several, FILE] = Field([])
    """Files of motifs in TRANSFAC or MEME format, named after their factors."""
    calls: File = None
    """The factors' classes: Table S3 of Yin et al. 2017 as CSV, or a table with the columns tf and call."""
    site_flank: int = Field(25, ge=10, le=4000)
    """Bases on each side of a differential site in which motifs are tested for enrichment."""


class Heritability(ModelOptions, SetOptions, WindowOptions, MungeOptions):
    """Partitioned heritability. A prefix is followed by the chromosome, or has @ in its place."""

    traits: Sheet = None
    """Sheet with the columns trait and sumstats, n for files that give no sample size, and columns to name some."""
    build: str = ""
    """Genome build of the panel."""
    chain: File = None
    """Chain file from the study's genome to the panel's, if they differ."""
    panel: Prefix = None
    """Prefix of the PLINK reference panel. Needed to test region sets."""
    weights: Prefix = None
    """Prefix of the regression weights. By default they are computed from the panel."""
    snps: Prefix = None
    """File of the SNPs to regress on, such as w_hm3.snplist, or one for each chromosome, with @ in its place."""
    frequencies: Prefix = None
    """Prefix of allele frequencies (.frq or .frq.gz), for enrichments. By default they are the panel's."""
    baseline: Prefix = None
    """Prefix of published LD scores, such as baseline or baselineLD."""
    baseline_regions: Annotated[list[str], Several, FILE] = Field([])
    """BED files, in the panel's build, to add to the baseline. All SNPs are always in it."""
    adult_peaks: Annotated[list[str], Several, FILE] = Field([])
    """BED files of open chromatin, to split each cell type's DMRs by. By default, the ATAC peaks or else NOMe's."""
    fetal_peaks: Annotated[list[str], Several, FILE] = Field([])
    """A BED file of open chromatin for each of two or more fetal samples, to find vestigial enhancers."""
    annotations: Annotated[list[str], Several, PREFIX] = Field([])
    """Prefixes of LD scores that exist already, to test beside the region sets."""
    chromosomes: Annotated[list[Annotated[int, Field(ge=1)]], Several] = Field(list(range(1, 23)), min_length=1)
    """Chromosomes to use."""


class Study(Options):
    """The run as a whole."""

    outdir: str = "results"
    """Folder for the results, relative to where Nextflow is started."""
    study_dir: str | None = None
    """Folder that relative paths are resolved against, in place of the parameter file's."""
    seed: int = Field(1, ge=0, lt=2**32)
    """Seed of every random choice."""
    region_sets: Sheet = None
    """Sheet of your own regions, with the columns name and regions (a BED file). Topics take them as signatures."""
    registry: str = Field("localhost", pattern=r"^[\w.:/-]*\w$")
    """Where the images are, as given to `make images`."""
    queue: str | None = Field(None, pattern=r"^[\w.:/,-]+$")
    """Slurm partition, AWS Batch job queue or Azure Batch pool."""
    max_cpus: int | None = Field(None, ge=1)
    """Most CPUs that one task may ask for."""
    max_memory_gb: float | None = Field(None, ge=1)
    """Most memory that one task may ask for, however often it is retried."""
    max_hours: float | None = Field(None, ge=0.1)
    """Most time that one task may ask of a cluster or cloud."""
    help: bool = False
    """List the parameters, and run nothing."""
    genome: Genome = Field(default_factory=Genome)
    atac: Atac = Field(default_factory=Atac)
    methylomes: Methylomes = Field(default_factory=Methylomes)
    topics: Topics = Field(default_factory=Topics)
    cells: Cells = Field(default_factory=Cells)
    groups: Groups = Field(default_factory=Groups)
    lineage: Lineage = Field(default_factory=Lineage)
    motifs: Motifs = Field(default_factory=Motifs)
    selex: Selex = Field(default_factory=Selex)
    heritability: Heritability = Field(default_factory=Heritability)

    @property
    def has_topics(self) -> bool:
        """Whether any matrix gets topic models."""
        has_methylation = (self.methylomes.nome or self.methylomes.topic_context) and not self.methylomes.counts
        return bool(self.atac.samples or self.atac.matrix or has_methylation)


#: Each section's model, under its name.
SECTIONS: dict[str, type[Options]] = {
    name: field.annotation
    for name, field in Study.model_fields.items()
    if isinstance(field.annotation, type) and issubclass(field.annotation, Options)
}

#: The same, after the top level, whose name is empty.
LEVELS: dict[str, type[Options]] = {"": Study, **SECTIONS}
