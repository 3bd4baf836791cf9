"""Accessibility at and around the motif matches in one cell type's DMRs."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from cisweave.core.cytosines import GCY, Methylome, select
from cisweave.core.dna import A, C, G, Motif, T, is_cpg
from cisweave.core.gmcy import is_gmcy, within
from cisweave.core.intervals import range_sums, rows_by_chromosome
from cisweave.core.kernel import kernel
from cisweave.core.names import chromosome_key
from cisweave.core.region_set import RegionSet
from cisweave.core.sequences import Genome, Sequences
from cisweave.motifs.scan import Scanner
from cisweave.selex.options import AccessibilityOptions

_STEP, _STEPS = 40, 25  # a profile has this many bins on each side of its central one


def measure_accessibility(
    pseudobulk: Methylome, dmrs: Sequence[RegionSet], genome: Genome, scanner: Scanner, options: AccessibilityOptions
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Count the `covered_sites` (GCY) and `gmcy_sites` near each motif's `matches` in each DMR set.

    The second table has the same counts by `offset` from the matches, along their strand.
    """
    found = [cg_matches(each.regions, genome, scanner) for each in dmrs]
    matches = pd.concat([own.assign(row=own["motif"] + at * len(scanner.motifs)) for at, own in enumerate(found)])
    labels = _labels(dmrs, scanner)
    centres, minus, row = (matches[column].to_numpy() for column in ("centre", "minus", "row"))
    rows, (covered, opened) = rows_by_chromosome(matches), np.zeros((2, len(matches)), np.int64)
    profiles = np.zeros((len(labels), 2 * _STEPS + 1, 2), np.int64)
    for chrom, sites in pseudobulk:
        if (here := rows.get(chromosome_key(chrom))) is not None:
            gcy = select(sites, GCY)
            gcy = gcy[gcy["coverage"] > 0]
            is_open, positions = is_gmcy(gcy, options.fold), gcy["position"].astype(np.int64)
            first, stop = within(positions, centres[here], options.flank)
            covered[here], opened[here] = stop - first, range_sums(is_open, first, stop)
            _add_profiles(positions, is_open, centres[here], minus[here], row[here], profiles)
    counts = _summed(matches.assign(matches=1, covered_sites=covered, gmcy_sites=opened), len(labels))
    row, step = np.nonzero(profiles[..., 0])
    around = {"offset": (step - _STEPS) * _STEP, "covered_sites": profiles[row, step, 0]}
    around |= {"gmcy_sites": profiles[row, step, 1]}
    return (
        labels.join(counts).assign(window=2 * options.flank + 1),
        labels[["motif_id", "direction"]].iloc[row].assign(**around),
    )


def cg_matches(regions: pd.DataFrame, genome: Genome, scanner: Scanner) -> pd.DataFrame:
    """Give the chrom, centre, motif, strand and region of each match that overlaps a region and holds a CG.

    A window that matches on both strands counts once, on the better, as with FIMO's --max-strand.
    """
    regions, chromosomes = genome.locate(regions)
    starts, ends = regions["start"].to_numpy(), regions["end"].to_numpy()
    first = np.maximum(starts - scanner.widths.max(), 0)
    stop = np.minimum(ends + scanner.widths.max(), chromosomes.lengths)
    padded = Sequences(chromosomes.codes, chromosomes.starts + first, stop - first).packed()
    hits = scanner.scan(padded).sort_values("pvalue", kind="stable", ignore_index=True)
    region, start, end = (hits[column].to_numpy() for column in ("sequence", "start", "end"))
    has_cg = range_sums(is_cpg(padded.codes), padded.starts[region] + start, padded.starts[region] + end - 1) > 0
    start, end = start + first[region], end + first[region]
    matches = pd.DataFrame({"chrom": pd.Categorical(regions["chrom"])[region], "centre": (start + end) // 2})
    matches = matches.assign(motif=hits["motif"], minus=hits["minus"], region=region)
    is_kept = has_cg & (start < ends[region]) & (end > starts[region])
    return matches[is_kept].drop_duplicates(["chrom", "centre", "motif"])


def has_pair(motif: Motif, *pairs: tuple[int, int]) -> bool:
    """Tell whether two neighbouring columns spell one of some pairs of bases, each in at least half the sites."""
    is_usual = motif.probabilities >= 0.5
    return any((is_usual[:-1, one] & is_usual[1:, two]).any() for one, two in pairs)


def _labels(dmrs: Sequence[RegionSet], scanner: Scanner) -> pd.DataFrame:
    motifs = pd.DataFrame(
        [(each.id, each.name, has_pair(each, (C, A), (T, G)), has_pair(each, (C, G))) for each in scanner.motifs],
        columns=["motif_id", "motif_name", "has_ca", "has_cg"],
    )
    sets = pd.DataFrame([(each.cell_type, each.direction) for each in dmrs], columns=["cell_type", "direction"])
    return sets.merge(motifs.assign(can_match=~motifs.index.isin(scanner.unreachable)), how="cross")


def _summed(matches: pd.DataFrame, rows: int) -> pd.DataFrame:
    """Sum each row's matches, with the squares that tell how much accessibility varies from one DMR to the next."""
    dmrs = matches.groupby(["row", "region"])[["matches", "covered_sites", "gmcy_sites"]].sum()
    totals = dmrs.groupby("row").transform("sum")
    residuals = dmrs["gmcy_sites"] - dmrs["covered_sites"] * totals["gmcy_sites"] / totals["covered_sites"].clip(
        lower=1
    )
    dmrs = dmrs.assign(
        dmrs=dmrs["covered_sites"] > 0, covered_squares=dmrs["covered_sites"] ** 2, residual_squares=residuals**2
    )
    return dmrs.groupby("row").sum().reindex(range(rows), fill_value=0)


@kernel
def _add_profiles(
    positions: np.ndarray,
    is_open: np.ndarray,
    centres: np.ndarray,
    minus: np.ndarray,
    rows: np.ndarray,
    sums: np.ndarray,
) -> None:
    reach = _STEP * _STEPS + _STEP // 2
    for match, centre in enumerate(centres):
        site = np.searchsorted(positions, centre - reach + 1)
        while site < len(positions) and positions[site] < centre + reach:
            offset = centre - positions[site] if minus[match] else positions[site] - centre
            sums[rows[match], (offset + reach) // _STEP, 0] += 1
            sums[rows[match], (offset + reach) // _STEP, 1] += is_open[site]
            site += 1
