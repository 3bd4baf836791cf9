"""What each input needs of the rest of its study."""

from collections.abc import Iterator

from cisweave.core.builds import canonical
from cisweave.matrix.options import FragmentOptions
from cisweave.study.model import Study


def conflicts(study: Study) -> Iterator[tuple[str, str, str]]:
    """Give the parameter, problem and remedy wherever an input lacks what it needs."""
    genome, atac, methylomes, motifs, selex, ldsc = (
        study.genome, study.atac, study.methylomes, study.motifs, study.selex, study.heritability,
    )  # fmt: skip
    topics, has_atac = study.topics, atac.samples or atac.matrix
    names_its_regions = (atac.matrix or "").endswith((".h5", ".h5ad"))
    lineage, has_dmrs = study.lineage, methylomes.cells or study.lineage.bulk
    has_sets = has_atac or has_dmrs or study.region_sets
    cells, has_methylomes = study.cells, methylomes.cells or methylomes.counts
    is_counted, counted = methylomes.cells and not methylomes.counts, "methylomes.cells without methylomes.counts"
    sizes = genome.fasta or genome.chrom_sizes
    builds_differ = ldsc.build and genome.build and canonical(ldsc.build) != canonical(genome.build)
    has_peaks = ldsc.adult_peaks or atac.samples or atac.regions or (methylomes.nome and study.groups.nome_peaks)
    needs = [
        ("atac.samples", atac.samples, "atac.regions, genome.fasta or genome.chrom_sizes", atac.regions or sizes),
        ("atac.matrix", atac.matrix, "atac.regions", atac.regions or names_its_regions),
        ("atac.regions", atac.regions, "atac.samples or a Matrix Market file", has_atac and not names_its_regions),
        ("atac.cells", atac.cells, "atac.samples or atac.matrix", has_atac),
        ("atac.min_tss_enrichment", atac.min_tss_enrichment, "genome.genes or genome.tss", genome.genes or genome.tss),
        ("atac.beta_values", atac.beta_values, "atac.matrix", atac.matrix),
        ("groups.call_peaks", study.groups.call_peaks, "atac.samples and the genome's sizes", atac.samples and sizes),
        ("methylomes.topic_context", methylomes.topic_context, counted, is_counted),
        ("methylomes.vmrs", methylomes.vmrs, counted, is_counted),
        ("methylomes.rna", methylomes.rna, "methylomes.cells or methylomes.counts", has_methylomes),
        ("methylomes.topic_regions", methylomes.topic_regions, "methylomes.topic_context", methylomes.topic_context),
        ("topics.markers", topics.markers, "genome.genes and a matrix to model", genome.genes and study.has_topics),
        ("topics.gene_sets", topics.gene_sets, "genome.genes and a matrix to model", genome.genes and study.has_topics),
        ("topics.gene_set_background", topics.gene_set_background == "genome", "the genome's sizes", sizes),
        ("topics.reference", topics.reference, "atac.samples or atac.matrix", has_atac),
        ("topics.chain", topics.chain, "topics.reference", topics.reference),
        ("methylomes.cells", is_counted, "genome.fasta or genome.chrom_sizes", sizes),
        ("cells.labels", cells.labels, "methylomes.cells or methylomes.counts", has_methylomes),
        ("cells.markers", cells.markers, "methylomes.cells or methylomes.counts", has_methylomes),
        ("cells.markers", cells.markers and is_counted, "genome.genes or RNA", genome.genes or methylomes.rna),
        ("cells.accessibility", cells.accessibility == "topics", f"NOMe in {counted}", is_counted and methylomes.nome),
        (
            "region_sets",
            study.region_sets,
            "genome.fasta, heritability.panel or topics",
            genome.fasta or ldsc.panel or study.has_topics,
        ),
        ("motifs.sequences", motifs.sequences, "motifs.background or genome.fasta", motifs.background or genome.fasta),
        ("motifs.file", motifs.file, "genome.fasta or motifs.sequences", genome.fasta or motifs.sequences),
        ("motifs.factors", motifs.factors, "genome.fasta and methylomes", genome.fasta and has_dmrs),
        ("lineage.classes", lineage.classes, "methylomes.cells or methylomes.counts", has_methylomes),
        ("lineage.replicate", lineage.replicate, "methylomes.cells", methylomes.cells),
        ("lineage.level", lineage.level == "subcluster", "cells.subclusters", cells.subclusters),
        ("lineage.tree", lineage.tree, "methylomes or lineage.bulk", has_methylomes or lineage.bulk),
        ("selex.motifs", selex.motifs, "methylomes.cells or lineage.tree", methylomes.cells or lineage.tree),
        ("selex.motifs", selex.motifs, "genome.fasta", genome.fasta),
        ("selex.calls", selex.calls, "selex.motifs", selex.motifs),
        ("heritability.traits", ldsc.traits, "heritability.panel or heritability.weights", ldsc.panel or ldsc.weights),
        ("heritability.traits", ldsc.traits and has_sets, "heritability.panel", ldsc.panel),
        (
            "heritability.traits",
            ldsc.traits,
            "regions to test, or heritability.annotations",
            has_sets or ldsc.annotations,
        ),
        ("heritability.panel", ldsc.panel, "heritability.traits", ldsc.traits),
        ("heritability.panel", ldsc.panel, "heritability.build and genome.build", ldsc.build and genome.build),
        *(
            (f"heritability.{name}", getattr(ldsc, name), "heritability.panel", ldsc.panel)
            for name in ("baseline_regions", "snps", "chain", "adult_peaks", "fetal_peaks", "padding", "union_control")
        ),
        ("heritability.chain", ldsc.chain, "a heritability.build other than genome.build", builds_differ),
        ("heritability.adult_peaks", ldsc.adult_peaks, "methylomes.cells or lineage.bulk", has_dmrs),
        ("heritability.fetal_peaks", ldsc.fetal_peaks, "methylomes.cells or lineage.bulk", has_dmrs),
        ("heritability.fetal_peaks", ldsc.fetal_peaks, "the files of two samples", len(set(ldsc.fetal_peaks)) > 1),
        ("heritability.fetal_peaks", ldsc.fetal_peaks, "heritability.adult_peaks, or ATAC or NOMe peaks", has_peaks),
    ]
    for name, is_set, needed, is_met in needs:
        if is_set and not is_met:
            yield name, f"{name} needs {needed}", f"Give that, or remove {name}"
    if lineage.tree and lineage.classes:
        yield "lineage.tree", "both lineage.tree and lineage.classes are set", "Keep one"
    if atac.samples and atac.matrix:
        yield "atac.matrix", "both atac.samples and atac.matrix are set", "Keep one"
    for name, value in atac.model_dump(include=set(FragmentOptions.model_fields), exclude_defaults=True).items():
        if atac.matrix:
            yield f"atac.{name}", f"atac.{name} is {value}, but a matrix has no fragments", "List cells in atac.cells"
    if atac.beta_values and (methylomes.topic_context or topics.reference):
        yield "atac.beta_values", "a study with beta values has no other methylation topics or reference", "Run two"
    if builds_differ and not ldsc.chain:
        problem = f"the panel is of {ldsc.build!r}, but the study is of {genome.build!r}"
        yield "heritability.build", problem, "Give heritability.chain, or a panel of the study's build"
    if len({prefix.rpartition("/")[2] for prefix in ldsc.annotations}) < len(ldsc.annotations):
        yield "heritability.annotations", "two prefixes end in the same name", "Rename the files of one"
    if not (has_sets or has_methylomes or motifs.sequences or ldsc.traits):
        yield (
            "",
            "the study has no input",
            "Give atac, methylomes, lineage.bulk, region_sets, motifs.sequences or heritability",
        )
