"""Tells cells from empty droplets and debris."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from cisweave.core.errors import InputError, examples
from cisweave.core.intervals import GenomeLine, named
from cisweave.matrix.atac import Counted
from cisweave.matrix.options import FragmentOptions

_ENOUGH_CUTS = 20  # at the typical cell's start sites; with fewer, a low score is mostly chance


def call_cells(
    barcodes: pd.DataFrame, options: FragmentOptions, listed: Collection[str] | None = None
) -> tuple[pd.Series, pd.DataFrame]:
    """Give why each barcode is no cell, which is empty for a cell, and the cut-offs that were used.

    Where the cells are listed, only the cut-offs that were given apply.
    """
    reasons = pd.Series("", barcodes.index)
    if listed is not None:
        reasons[~barcodes["barcode"].isin(listed)] = "not listed"
        if (reasons != "").all():
            problem = f"no listed barcode ({examples(listed)}) is among the sample's ({examples(barcodes['barcode'])})"
            raise InputError(problem, "List barcodes as the fragments spell them, with the sample in its own column")
    automatic, cutoffs = _automatic(barcodes) if listed is None else {}, []
    for name, given in options.model_dump().items():
        side, _, measure = name.partition("_")
        if given and measure not in {*barcodes, "sample_tss_enrichment"}:
            cutoffs.append((name, given, "not measured", 0))
        elif measure in barcodes and (cutoff := automatic.get(name) if given is None else given) is not None:
            fails = (reasons == "") & (barcodes[measure] < cutoff if side == "min" else barcodes[measure] > cutoff)
            if fails.sum() == (reasons == "").sum():
                best = barcodes[measure][fails].agg("max" if side == "min" else "min")
                raise InputError(f"no barcode passes {name} = {cutoff:.4g}; the best has {best:.4g}", "Relax it")
            reasons[fails] = name
            cutoffs.append((name, cutoff, "automatic" if given is None else "given", fails.sum()))
    return reasons, pd.DataFrame(cutoffs, columns=["cutoff", "value", "source", "barcodes_dropped"])


def _automatic(barcodes: pd.DataFrame) -> dict[str, float]:
    """Set cut-offs far from the typical cell, so that a clean sample or a type with weak promoters loses nothing.

    The typical cell holds the median fragment, which the many empty droplets barely move.
    """
    depths = barcodes["fragments"].to_numpy()
    fewest = max(np.ceil(np.quantile(depths, 0.5, weights=depths + 1e-9, method="inverted_cdf") / 10), 1)
    typical = barcodes[depths >= fewest].median(numeric_only=True)
    cutoffs = {"min_fragments": fewest, "max_mitochondrial": max(5 * typical["mitochondrial"], 0.1)}
    cutoffs |= {"min_in_peaks": typical.get("in_peaks", 0) / 3, "min_mapped": 0.8, "min_properly_paired": 0.9}
    if typical.get("tss_cuts", 0) >= _ENOUGH_CUTS:
        cutoffs["min_tss_enrichment"] = typical["tss_enrichment"] / 3
    return cutoffs


def require_same_genome(counted: Counted, options: FragmentOptions) -> None:
    """Refuse fragments that miss the regions, or that do not gather at the start sites."""
    if not any(pairs.size for pairs in counted.pairs):
        problem = f"no fragment ends in any of the regions ({examples(counted.regions.index)})"
        raise InputError(problem, "Check that both are of one genome build")
    sites, enrichment = counted.quality.start_sites, counted.quality.pooled_enrichment()
    if sites is not None and enrichment < options.min_sample_tss_enrichment:
        totals = sum(np.bincount(pairs[1], minlength=len(counted.regions)) for pairs in counted.pairs)
        busiest = counted.regions.iloc[np.argsort(-np.asarray(totals), kind="stable")[:3]]
        line = GenomeLine()
        nearest = sites.iloc[np.abs(line.place(sites)[0] - line.place(busiest)[0][:, None]).argmin(1)]
        problem = (
            f"the TSS enrichment is at most {enrichment:.2f}, as if fragments and genes were of different builds: "
            f"the most open regions are {examples(busiest.index)}, "
            f"and the nearest start sites {examples(named(nearest).index)}"
        )
        raise InputError(
            problem, "Use genes of the fragments' build or, for a poor sample, lower min_sample_tss_enrichment"
        )
