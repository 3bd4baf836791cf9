"""A comparison as tables: methylpy's two, which count from 1, and our own summaries."""

import numpy as np
import pandas as pd

from cisweave.lineage.candidates import pooled
from cisweave.lineage.design import usable
from cisweave.lineage.dmr import HYPER, HYPO, Comparison
from cisweave.lineage.rms import residuals


def site_table(found: Comparison) -> pd.DataFrame:
    """Give the differential sites with the columns of methylpy's rms_results, which has -1 for no coverage."""
    sites, (methylated, coverage) = found.sites, found.site_counts
    columns = {"chr": sites["chrom"], "pos": sites["start"] + 1, "strand": sites["strand"]}
    columns |= {"mc_class": sites["context"], "pvalue": _as_text(sites["pvalue"])}
    departures = residuals(methylated.T, coverage.T).T
    kinds = {"mc": methylated, "h": coverage, "frac": methylated / np.maximum(coverage, 1)}
    for kind, values in (kinds | {"mc_residual": departures, "uc_residual": 0 - departures}).items():
        rounded = np.where(coverage > 0, values.round(4), -1).astype(np.int32 if kind in {"mc", "h"} else np.float32)
        columns |= {f"{kind}_{group.name}": row for group, row in zip(usable(found.groups), rounded, strict=True)}
    return pd.DataFrame(columns | {"qvalue": _as_text(sites["qvalue"])}, copy=False)


def dmr_table(found: Comparison) -> pd.DataFrame:
    """Give the DMRs with the columns of methylpy's rms_results_collapsed, and then each replicate's level."""
    dmrs, groups = found.dmrs, usable(found.groups)
    names = [group.name for group in groups]
    columns = {"#chr": dmrs["chrom"], "start": dmrs["start"] + 1, "end": dmrs["last_site"] + 1}
    columns |= {"number_of_dms": dmrs["sites"], "hypermethylated_samples": called(found, HYPER, names)}
    columns |= {"hypomethylated_samples": called(found, HYPO, names)}
    counts = dict(zip(names, pooled(found.dmr_counts, groups).swapaxes(0, 1), strict=True))
    replicates = [(group, replicate) for group in groups for replicate in group.replicates]
    for (group, replicate), own in zip(replicates, found.dmr_counts.swapaxes(0, 1), strict=True):
        counts |= {f"{group.name}:{replicate}": own} if len(group.replicates) > 1 else {}
    with np.errstate(invalid="ignore"):
        return pd.DataFrame(columns | {f"methylation_level_{name}": mc / cov for name, (mc, cov) in counts.items()})


def called(found: Comparison, side: int, names: list[str]) -> np.ndarray:
    """List, for each DMR, the names of the tested groups that are on one side."""
    listed = np.full(len(found.calls), "", object)
    for name, is_called in zip(names, (found.calls == side).T, strict=True):
        listed[is_called] = np.where(listed[is_called] == "", name, listed[is_called] + f",{name}")
    return listed


def group_table(found: Comparison) -> pd.DataFrame:
    """Describe each group, with how many DMRs it has or why it was not tested."""
    table = pd.DataFrame(found.groups).rename(columns={"name": "group"}).astype({"cells": "Int64"})
    notes, table["replicates"] = table.pop("note"), table["replicates"].map(len)
    for name, side in {"hypo_dmrs": HYPO, "hyper_dmrs": HYPER}.items():
        table[name] = pd.Series((found.calls == side).sum(0), table.index[notes == ""], "Int64")
    return table.assign(note=notes)


def _as_text(pvalues: pd.Series) -> pd.Series:
    """Keep six digits. Single precision would lose the smallest p-values."""
    which, distinct = pd.factorize(pvalues)
    return pd.Series([f"{each:.6g}" for each in distinct.tolist()], dtype=str).take(which).set_axis(pvalues.index)
