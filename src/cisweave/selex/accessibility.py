"""Accessibility at the motif matches in one cell type's DMRs."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from cisweave.core.cytosines import GCY, Methylome, select
from cisweave.core.dna import is_cpg
from cisweave.core.gmcy import is_gmcy, within
from cisweave.core.intervals import range_sums, rows_by_chromosome
from cisweave.core.names import chromosome_key
from cisweave.core.region_set import RegionSet
from cisweave.core.sequences import Genome, Sequences
from cisweave.motifs.scan import Scanner
from cisweave.selex.options import AccessibilityOptions


def measure_accessibility(
    pseudobulk: Methylome, dmrs: Sequence[RegionSet], genome: Genome, scanner: Scanner, options: AccessibilityOptions
) -> pd.DataFrame:
    """Count, for each DMR set and motif, the `matches` and the `covered_sites` (GCY) and `gmcy_sites` near them."""
    found = [cg_matches(each.regions, genome, scanner).assign(set=number) for number, each in enumerate(dmrs)]
    matches = pd.concat(found, ignore_index=True)
    centres, rows = matches["centre"].to_numpy(), rows_by_chromosome(matches)
    covered, opened = np.zeros((2, len(matches)), np.int64)
    for chrom, sites in pseudobulk:
        if (here := rows.get(chromosome_key(chrom))) is not None:
            gcy = select(sites, GCY)
            gcy = gcy[gcy["coverage"] > 0]
            first, stop = within(gcy["position"], centres[here], options.flank)
            covered[here], opened[here] = stop - first, range_sums(is_gmcy(gcy, options.fold), first, stop)
    counts = matches[["set", "motif"]].assign(matches=1, covered_sites=covered, gmcy_sites=opened)
    every = pd.MultiIndex.from_product([range(len(dmrs)), range(len(scanner.motifs))])
    labels = [
        (each.cell_type, each.direction, motif.id, motif.name, number not in scanner.unreachable)
        for each in dmrs
        for number, motif in enumerate(scanner.motifs)
    ]
    table = pd.DataFrame(labels, columns=["cell_type", "direction", "motif_id", "motif_name", "can_match"])
    totals = counts.groupby(["set", "motif"]).sum().reindex(every, fill_value=0).reset_index(drop=True)
    return table.join(totals).assign(window=2 * options.flank + 1)


def cg_matches(regions: pd.DataFrame, genome: Genome, scanner: Scanner) -> pd.DataFrame:
    """Give the chrom, centre and motif of each match that overlaps a region and holds a CG.

    A window that matches on both strands counts once, as with FIMO's --max-strand.
    """
    regions, chromosomes = genome.locate(regions)
    starts, ends = regions["start"].to_numpy(), regions["end"].to_numpy()
    first = np.maximum(starts - scanner.widths.max(), 0)
    stop = np.minimum(ends + scanner.widths.max(), chromosomes.lengths)
    padded = Sequences(chromosomes.codes, chromosomes.starts + first, stop - first).packed()
    hits = scanner.scan(padded)
    region, start, end = (hits[column].to_numpy() for column in ("sequence", "start", "end"))
    has_cg = range_sums(is_cpg(padded.codes), padded.starts[region] + start, padded.starts[region] + end - 1) > 0
    start, end = start + first[region], end + first[region]
    matches = pd.DataFrame({"chrom": regions["chrom"].to_numpy()[region], "centre": (start + end) // 2})
    return matches.assign(motif=hits["motif"])[
        has_cg & (start < ends[region]) & (end > starts[region])
    ].drop_duplicates()
