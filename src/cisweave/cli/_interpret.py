"""cisweave topics: the verbs that interpret a model."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import pandas as pd
from typer import Argument, Option

from cisweave.cli.tool import Build, Out, OutFolder, Seed, Sets, blaming, say
from cisweave.core.errors import InputError, examples
from cisweave.core.intervals import COLUMNS
from cisweave.core.region_set import RegionSet
from cisweave.io.bed import read_bed, read_chrom_sizes, write_bed
from cisweave.io.gene_lists import read_gmt, read_markers
from cisweave.io.genes import read_exons, read_genes
from cisweave.io.h5ad import read_h5ad, read_model, write_h5ad
from cisweave.io.region_sets import gather_region_sets, write_region_sets
from cisweave.io.tables import read_sheet, write_table
from cisweave.topics.model import topic_names
from cisweave.topics.options import ActivityOptions, DarOptions, GreatOptions, RegionOptions

Matrix = Annotated[Path, Argument(help="Cells x regions, as h5ad.")]
Model = Annotated[Path, Argument(help="chosen.h5ad from `topics select`, or model.h5ad from `topics cluster`.")]
Assay = Annotated[str, Option(help="First word of the topics' names.")]
Genes = Annotated[Path, Option(help="GTF, or BED with names and strands.")]


def regions(
    model: Model,
    replicates: Annotated[list[Path] | None, Argument(help="Fits of as many topics, from other seeds.")] = None,
    *,
    genes: Annotated[Path | None, Option(help="GTF, or BED with names and strands.")] = None,
    assay: Assay = "atac",
    build: Build = "",
    seed: Seed = 1,
    out: OutFolder,
    options: RegionOptions,
) -> None:
    """Turn topics into region sets, and describe each topic and each region."""
    from cisweave.topics.annotate import annotate
    from cisweave.topics.aucell import in_topics
    from cisweave.topics.describe import describe_regions, describe_topics
    from cisweave.topics.regions import binarise, topic_region_sets

    fitted = read_model(model)
    chosen, names = binarise(fitted, options), topic_names(fitted, assay)
    topics = describe_topics(fitted, chosen, [read_model(path, "topic_counts") for path in replicates or []], names)
    table = describe_regions(fitted, chosen, names, seed)
    if genes:
        with blaming(genes):
            table = table.join(annotate(fitted.var, read_genes(genes, stranded=True), read_exons(genes)))
        write_table(in_topics(fitted, table.groupby("region_type").indices, names), out / "region_types.tsv")
    write_table(topics, out / "topics.tsv")
    write_table(table, out / "regions.tsv.gz")
    write_bed(fitted.var[COLUMNS], out / "regions.bed")
    sets = topic_region_sets(fitted, chosen, assay=assay, build=build)
    write_region_sets(sets, out / "region_sets" / f"{assay}_topics.tsv")


def dars(
    matrix: Matrix,
    cells: Annotated[Path, Argument(help="Table with the columns cell and cluster.")],
    *,
    assay: Assay = "atac",
    build: Build = "",
    out: OutFolder,
    options: DarOptions,
) -> None:
    """Find each cluster's differentially accessible regions, and make region sets of them."""
    from cisweave.topics.dars import find_dars

    if "cluster" not in (sheet := read_sheet(cells, ["cell"], key="cell")):
        raise InputError(f"its columns ({examples(sheet, 8)}) lack 'cluster'", "Name the labels' column so", cells)
    with blaming(matrix, cells):
        table = find_dars(read_h5ad(matrix), sheet.set_index("cell")["cluster"], options)
    sets = [
        RegionSet(
            f"{assay}_{name}_dars", "cell_type_dar", table[table["cluster"] == name], build, name, assay=assay, cells=n
        )
        for name, n in sorted(Counter(filter(None, sheet["cluster"])).items())
    ]
    write_table(table, out / "dars.tsv.gz")
    write_region_sets(sets, out / "dar_sets" / f"{assay}_dars.tsv")
    say(f"{len(table)} differentially accessible regions in {len(sets)} clusters")


def signatures(model: Model, sets: Sets, *, assay: Assay = "atac", out: OutFolder) -> None:
    """Score region sets in each topic and in each cell, by AUCell."""
    from cisweave.core.overlap import members_of
    from cisweave.topics.aucell import in_cells, in_topics

    fitted = read_model(model)
    with blaming(*sets):
        members = members_of(fitted.var, gather_region_sets(sets))
    write_table(in_topics(fitted, members, topic_names(fitted, assay)), out / "signatures_in_topics.tsv")
    cells = in_cells(fitted, members).rename_axis(index="cell", columns="signature")
    write_table(cells.stack(future_stack=True).rename("auc").reset_index(), out / "signatures_in_cells.tsv.gz")


def activity(
    model: Annotated[Path, Argument(help="model.h5ad, from `topics cluster`.")],
    *,
    genes: Genes,
    markers: Annotated[Path | None, Option(help="Sheet with the columns cell_type and gene.")] = None,
    out: OutFolder,
    options: ActivityOptions,
) -> None:
    """Infer gene activity, and name the clusters by that of marker genes."""
    from cisweave.core.naming import name_clusters
    from cisweave.topics.activity import activity_of_cells, activity_of_clusters, activity_of_topics

    fitted = read_model(model, "cluster")
    with blaming(genes):
        by_topic = activity_of_topics(fitted, read_genes(genes, stranded=True))
    by_cluster, marked = activity_of_clusters(fitted, by_topic), pd.Series([], dtype=str)
    if markers:
        with blaming(markers):
            names = name_clusters(by_cluster, listed := read_markers(markers), options.min_marker_score)
        write_table(names, out / "cluster_names.tsv")
        marked, names = listed["gene"], names.set_index("cluster")["cell_type"]
        fitted.obs["marker_type"] = fitted.obs["cluster"].astype(str).map(names).fillna("")
    tidy = by_cluster.melt(var_name="gene", value_name="activity", ignore_index=False).reset_index()
    write_table(tidy, out / "gene_activity.tsv.gz")
    write_h5ad(activity_of_cells(fitted, by_topic, options.activity_genes, marked), out / "gene_activity.h5ad", options)


def great(
    sets: Sets,
    *,
    genes: Genes,
    gmt: Annotated[Path, Option(help="Gene sets, in GMT format.")],
    regions: Annotated[Path | None, Option(help="BED file of all the study's regions, as the background.")] = None,
    chrom_sizes: Annotated[Path | None, Option(help="Chromosome lengths, for the genome as the background.")] = None,
    out: Out,
    options: GreatOptions,
) -> None:
    """Test region sets for gene sets, by GREAT's binomial and hypergeometric tests."""
    from cisweave.topics.great import Great

    on_genome = options.gene_set_background == "genome"
    if not (path := chrom_sizes if on_genome else regions):
        raise InputError("there is no background", "Give --regions, or --gene-set-background genome and --chrom-sizes")
    with blaming(gmt, genes):
        background = read_chrom_sizes(path) if on_genome else read_bed(path)
        domains = Great(read_genes(genes, stranded=True), read_gmt(gmt), background)
    table = pd.concat(
        {each.name: domains.test(each.regions) for each in gather_region_sets(sets)}, names=["region_set"]
    )
    write_table(table.reset_index("region_set").sort_values("pvalue", kind="stable"), out)


VERBS = regions, dars, signatures, activity, great
