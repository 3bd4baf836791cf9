"""LD scores of all annotations in one pass, for just the SNPs that the regression will use."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd

from cisweave.core.errors import InputError, examples
from cisweave.core.panel import COMMON, LdScores, Panel, rows_of
from cisweave.heritability.options import WindowOptions

# The four genotypes in each byte of a .bed file, as allele counts. Code 1 is a missing call.
ALLELES = np.array([2, np.nan, 1, 0], np.float32)[np.arange(256)[:, None] >> [0, 2, 4, 6] & 3]
_ROWS = 128  # SNPs correlated with their windows in one matrix product


def ld_scores(
    panel: Panel, annotations: pd.DataFrame, wanted: pd.Series | None, options: WindowOptions, *, threads: int = 1
) -> LdScores:
    """Sum each SNP's unbiased r^2 with the SNPs of each annotation in its window, as ldsc does.

    `annotations` has a row for each SNP of the panel. Only the `wanted` SNP ids get a score, or all if None.
    """
    is_wanted = np.ones(len(panel.snps), bool) if wanted is None else rows_of(panel.snps["SNP"], wanted) >= 0
    if not is_wanted.any() and wanted is not None:
        problem = f"no listed SNP ({examples(wanted[:4])}) is in the panel ({examples(panel.snps['SNP'][:4])})"
        raise InputError(problem, "Use a panel and weights that name their SNPs alike")
    if len(annotations) != len(panel.snps):
        problem = f"has {len(panel.snps)} SNPs, and the annotations {len(annotations)} rows"
        raise InputError(problem, "Use annotations that were made for this panel")
    marks = annotations.to_numpy(np.float32)
    rows, scores, common, total = [], [], 0, 0
    for chromosome in panel.snps.groupby("CHR", sort=False).indices.values():
        varying, unit, frequency = _unit_vectors(panel.genotypes[chromosome], panel.people)
        kept = chromosome[varying]
        scored, own = np.flatnonzero(is_wanted[kept]), np.ascontiguousarray(marks[kept])
        first, stop = _windows(panel.snps.iloc[kept], options)
        scores.append(_sum_r2(unit, own, scored, first, stop, threads))
        rows.append(kept[scored])
        common = common + own[np.minimum(frequency, 1 - frequency) > COMMON].sum(0, dtype=float)
        total = total + own.sum(0, dtype=float)
    return LdScores(
        panel.snps.iloc[np.concatenate(rows)][["CHR", "SNP", "BP"]].reset_index(drop=True),
        pd.DataFrame(np.concatenate(scores), columns=annotations.columns),
        pd.Series(common, annotations.columns),
        pd.Series(total, annotations.columns),
    )


def _unit_vectors(packed: np.ndarray, people: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Centre and scale genotypes, so that a dot product is r; a missing call becomes the mean.

    Gives which SNPs vary, and their vectors and allele frequencies.
    """
    unit, count = np.empty((len(packed), people), np.float32), 0
    varying, frequency = np.empty(len(packed), bool), np.empty(len(packed))
    for start in range(0, len(packed), _ROWS):
        rows = slice(start, start + _ROWS)
        alleles = ALLELES.take(packed[rows], axis=0).reshape(-1, 4 * packed.shape[1])[:, :people]
        missing = np.isnan(alleles)
        alleles[missing] = 0
        mean = alleles.sum(1).astype(float) / np.maximum(people - missing.sum(1), 1)
        alleles -= mean[:, None].astype(np.float32)
        alleles[missing] = 0
        length = np.sqrt(np.einsum("ij,ij->i", alleles, alleles))
        varying[rows], frequency[rows] = length > 0, mean / 2
        done, count = count, count + int(np.count_nonzero(length))
        np.divide(alleles[length > 0], length[length > 0, None], out=unit[done:count])
    return varying, unit[:count], frequency[varying]


def _windows(snps: pd.DataFrame, options: WindowOptions) -> tuple[np.ndarray, np.ndarray]:
    """Give each SNP's window as a slice. Every SNP of a chunk reaches back as far as the chunk's first does."""
    place = snps["BP" if options.window_kb else "CM"].to_numpy(float)
    if len(place) > 1 and place[0] == place[-1] and not options.window_kb:
        raise InputError("the panel has no genetic map: every CM is the same", "Set window_kb, such as to 1000")
    width = options.window_kb * 1000 if options.window_kb else options.window_cm
    # Bisection on the difference itself, which can round otherwise than `place - width` at the very boundary.
    leaders = np.arange(0, len(place), options.chunk)
    low, high = np.zeros_like(leaders), leaders
    while (low < high).any():
        middle = (low + high) // 2
        too_far = place[leaders] - place[middle] > width
        low, high = np.where(too_far, middle + 1, low), np.where(too_far, high, middle)
    first = np.repeat(low // options.chunk * options.chunk, options.chunk)[: len(place)]
    return first, np.searchsorted(first, np.arange(len(place)), "right")


def _sum_r2(
    unit: np.ndarray, marks: np.ndarray, scored: np.ndarray, first: np.ndarray, stop: np.ndarray, threads: int
) -> np.ndarray:
    people, sums = unit.shape[1], np.empty((len(scored), marks.shape[1]))

    def score_block(start: int) -> None:
        rows = scored[start : start + _ROWS]
        low, high = first[rows[0]], stop[rows[-1]]
        r2 = unit[rows] @ unit[low:high].T
        r2 *= r2
        r2 -= np.float32(1 / (people - 1))  # r^2 - (1 - r^2) / (n - 2), but for the factor below
        for row, snp in zip(r2, rows, strict=True):
            row[: first[snp] - low] = row[stop[snp] - low :] = 0
        sums[start : start + _ROWS] = r2 @ marks[low:high]

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(score_block, range(0, len(scored), _ROWS)))
    return sums * (people - 1) / (people - 2)
