"""A first look at a few inputs of each kind: their format, contexts, chromosome names and build."""

from collections.abc import Callable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from cisweave.core.builds import require_build
from cisweave.core.cytosines import CONTEXTS, HAS_UPSTREAM
from cisweave.core.errors import InputError, Problems, examples
from cisweave.core.names import chromosome_key, is_autosome, require_shared_chromosomes
from cisweave.core.panel import rows_of
from cisweave.io.allc import read_pieces
from cisweave.io.bam import read_references
from cisweave.io.barcodes import read_barcodes
from cisweave.io.bed import read_bed, read_blacklist, read_features, require_of_build, require_within
from cisweave.io.chain import require_direction
from cisweave.io.fasta import is_fasta, read_fasta
from cisweave.io.fragments import read_fragments
from cisweave.io.gene_lists import read_gmt, read_markers
from cisweave.io.genes import read_genes, read_start_sites
from cisweave.io.ld_scores import read_scores
from cisweave.io.lineage_sheets import read_classes, read_factors
from cisweave.io.motifs import read_motifs
from cisweave.io.plink import last_snps, read_bim
from cisweave.io.selex_calls import read_selex_calls
from cisweave.io.sumstats import Gwas
from cisweave.study.model import Study

_PIECES = 8  # of an ALLC file: about 300,000 rows, or as many chromosomes


class FirstLook:
    """Looks at files in the order that the manifest gives, holding each against those before it."""

    def __init__(self, study: Study, sizes: Mapping[str, int] | None) -> None:
        self.study, self.sizes = study, sizes
        self.region_chromosomes: list[str] = []
        self.panel_snps = pd.Series([], dtype=str)

    def at(self, files: list[tuple[dict[str, Any], Path]]) -> None:
        """Look at each chosen file's local copy, and report every problem at once."""
        problems = Problems()
        if self.sizes and self.study.heritability.panel:
            with problems.noted():
                require_build(self.sizes, self.study.genome.build, "the study's genome")
        for entry, path in files:
            with problems.noted(path):
                self._look(entry, path)
        for error in problems:
            error.path = next((entry["address"] for entry, path in files if path == error.path), error.path)
        problems.report()

    def _look(self, entry: dict[str, Any], path: Path) -> None:
        looks: dict[str, Callable[[Path], object]] = {
            "allc": lambda path: self._calls(path, needs_upstream=entry["nome"]),
            "background": self._background,
            "bam": self._bam,
            "barcodes": read_barcodes,
            "baseline_bed": lambda path: self._of_panel(read_bed(path), path),
            "bed": self._bed,
            "bim": self._bim,
            "bismark": lambda path: self._calls(path, cpg_only=not self.study.genome.fasta),
            "blacklist": lambda path: read_blacklist(path, self.sizes or self.region_chromosomes),
            "calls": read_selex_calls,
            "chain": lambda path: require_direction(path, self.study.genome.build, self.study.heritability.build),
            "classes": read_classes,
            "factors": read_factors,
            "fragments": self._fragments,
            "genes": lambda path: self._within(read_genes(path, stranded=self.study.has_topics), path),
            "gmt": read_gmt,
            "markers": read_markers,
            "motifs": lambda path: read_motifs([path]),
            "newick": self._newick,
            "regions": self._regions,
            "scores": self._scores,
            "sequences": lambda path: next(read_fasta(path)),
            "sumstats": lambda path: next(iter(Gwas(path, entry["n"], entry["columns"]))),
            "tss": read_start_sites,
        }
        looks[entry["kind"]](path)

    def _within(self, regions: pd.DataFrame, path: Path) -> pd.DataFrame:
        if self.sizes:
            require_within(regions, self.sizes, path)
        return regions

    def _bed(self, path: Path) -> pd.DataFrame:
        return self._within(read_bed(path), path)

    def _regions(self, path: Path) -> None:
        self.region_chromosomes = list(self._within(read_features(path), path)["chrom"].unique())
        if not self.region_chromosomes:
            raise InputError("has no regions", "List the peaks to count in")

    def _background(self, path: Path) -> None:
        if is_fasta(path):
            next(read_fasta(path))
        elif self._bed(path).empty or not self.study.genome.fasta:
            raise InputError("gives no background sequences", "Give FASTA, or BED together with genome.fasta")

    def _fragments(self, path: Path) -> None:
        if not (head := next(read_fragments(path, sizes=self.sizes), None)):
            raise InputError("has no fragments", "Check that it is the right file")
        seen = head.chromosomes
        # The head of a sorted file is one chromosome, which need not have a peak. The genome has them all.
        if self.sizes or len(seen) > 1:
            known, what = (self.sizes, "the genome") if self.sizes else (self.region_chromosomes, "the regions")
            require_shared_chromosomes("the first fragments", seen, what, known)

    def _bam(self, path: Path) -> None:
        theirs = read_references(path)
        ours, what = (self.sizes, "the genome") if self.sizes else (self.region_chromosomes, "the regions")
        require_shared_chromosomes("the header", theirs, what, ours)
        lengths = {chromosome_key(name): size for name, size in (self.sizes or {}).items() if is_autosome(name)}
        for name, size in theirs.items():
            if (expected := lengths.get(chromosome_key(name), size)) != size:
                raise InputError(f"its {name} has {size} bases, and the genome's {expected}", "Use files of one build")

    def _calls(self, path: Path, *, needs_upstream: bool = False, cpg_only: bool = True) -> None:
        head = list(islice(read_pieces(path, self.sizes, cpg_only=cpg_only), _PIECES))
        if len(head) < _PIECES:  # else the file may just begin with contigs that the genome leaves out
            require_shared_chromosomes("the file", [chrom for chrom, _ in head], "the genome", self.sizes or [])
        if head and needs_upstream and not HAS_UPSTREAM[context := head[0][1]["context"][0]]:
            problem = f"the context {CONTEXTS[context]!r} has no upstream base, so GpC cannot be told"
            remedy = "Call with four-letter contexts, or set methylomes.nome, or the cell's column nome, to false"
            raise InputError(problem, remedy, path, 1)

    def _newick(self, path: Path) -> None:
        from cisweave.io.newick import read_newick

        read_newick(path)

    def _of_panel(self, regions: pd.DataFrame, path: Path) -> None:
        require_of_build(regions, self.study.heritability.build, path)
        if not self.study.heritability.chain:
            self._within(regions, path)

    def _bim(self, path: Path) -> None:
        snps = read_bim(path)
        self._of_panel(last_snps(snps), path)
        if snps["CM"].nunique() == 1 and not self.study.heritability.window_kb:
            problem = f"has no genetic map: every CM is {snps['CM'].iloc[0]}"
            raise InputError(problem, "Set heritability.window_kb, such as to 1000")
        self.panel_snps = snps["SNP"]

    def _scores(self, path: Path) -> None:
        snps = read_scores(path)["SNP"]
        if len(self.panel_snps) and (rows_of(snps, self.panel_snps) < 0).all():
            problem = f"none of its SNPs ({examples(snps[:4])}) is in the panel ({examples(self.panel_snps[:4])})"
            raise InputError(problem, "Use references that name their SNPs alike")
