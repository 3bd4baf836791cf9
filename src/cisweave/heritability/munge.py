"""Turns a GWAS into Z-scores, with the filters of ldsc's munge_sumstats."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals
from scipy.special import ndtri_exp

from cisweave.core.errors import InputError
from cisweave.core.panel import substitutions
from cisweave.heritability.match import match, require_match
from cisweave.heritability.options import MungeOptions

_KEPT = ["snp", "chrom", "position", "a1", "a2", "log_p", "statistic", "n", "cases", "controls"]
_UNDERFLOW = 38.5  # the Z of the smallest p that a double holds


def munge(
    pieces: Iterable[pd.DataFrame], options: MungeOptions, snps: pd.DataFrame | None = None
) -> tuple[pd.DataFrame, dict[str, int]]:
    """Give ldsc's columns SNP, A1, A2, Z and N, and a count of the rows that each step dropped or kept.

    Given the regression's `snps`, only those are kept, under their ids. If no column tells the direction of an effect,
    Z is positive and the alleles are left out.
    """
    counts: Counter[str] = Counter()
    gwas, fields = _good_rows(pieces, options, counts)
    if snps is None:
        gwas["snp"] = _ids(gwas)
    else:
        ids, (rows, gwas["placed"]) = _ids(gwas.head(4)), match(gwas, snps)
        require_match(snps, np.bincount(rows + 1, minlength=len(snps) + 1)[1:] > 0, ids, options.min_match)
        gwas = _keep(gwas, rows >= 0, "not among the regression's SNPs and alleles", counts)
        gwas["snp"] = snps["SNP"].array.take(rows[rows >= 0])
    gwas = _keep(gwas, ~gwas["snp"].duplicated(), "a repeated id", counts)
    if {"cases", "controls"} <= fields:
        total = gwas["cases"] + gwas["controls"]
        gwas["n"] = gwas["cases"] / (gwas["cases"] / total)[total == total.max()].mean()
    # A file of just ldsc's own columns has been through this filter, and a second pass would cut deeper.
    if not fields <= {"snp", "a1", "a2", "z", "n"}:
        gwas = _keep(gwas, gwas["n"] >= gwas["n"].quantile(0.9) / 1.5, "typed in few people", counts)
    counts.update(
        {"kept": len(gwas)} | ({"kept, matched by position": gwas["placed"].sum()} if "placed" in gwas else {})
    )
    alleles = {name.upper(): gwas[name] for name in ("a1", "a2") if name in gwas and fields & {"z", "beta"}}
    munged = {"SNP": gwas["snp"], **alleles, "Z": _z_scores(gwas).round(3) + 0.0, "N": gwas["n"].round(3)}
    return pd.DataFrame(munged, copy=False), dict(counts)


def _good_rows(pieces: Iterable[pd.DataFrame], options: MungeOptions, counts: Counter) -> tuple[pd.DataFrame, set]:
    """Apply the filters that look at one row at a time, and tell which fields there were."""
    parts = []
    for piece in pieces:
        counts["read"] += len(piece)
        fields, kept = set(piece), np.ones(len(piece), bool)
        piece["statistic"] = _statistics(piece)
        for reason, passes in _filters(piece, options):
            counts[f"dropped: {reason}"] += int(np.count_nonzero(kept & ~np.asarray(passes)))
            kept &= np.asarray(passes)
        if kept.any():
            parts.append({name: piece[name][kept] for name in piece.columns.intersection(_KEPT)})
    if not parts:
        reasons = "; ".join(f"{count} {step}" for step, count in counts.items() if count)
        raise InputError(f"no SNP is left ({reasons})", "Check which columns were taken, and the filters")
    return pd.DataFrame({name: _joined([part[name] for part in parts]) for name in parts[0]}, copy=False), fields


def _joined(parts: list[pd.Series]) -> pd.Series:
    is_label = isinstance(parts[0].dtype, pd.CategoricalDtype)
    return pd.Series(union_categoricals(parts)) if is_label else pd.concat(parts, ignore_index=True)


def _statistics(piece: pd.DataFrame) -> pd.Series:
    """Give the file's own Z or, where only its direction is known, an infinite one."""
    if "z" in piece:
        return piece["z"]
    effect = piece["beta"] if "beta" in piece else pd.Series(1.0, piece.index)
    unknown = np.copysign(np.inf, effect + 0.0).where(effect.notna())
    return (effect / piece["se"]).where(piece["se"] > 0, unknown) if {"beta", "se"} <= set(piece) else unknown


def _filters(rows: pd.DataFrame, options: MungeOptions) -> Iterator[tuple[str, pd.Series | np.ndarray]]:
    if "test" in rows:
        yield "another test than the additive", rows["test"].isin(["ADD", "ADD-WGR-FIRTH", "ADD-WGR-SPA", "ADD-WGR-LR"])
    sizes = ["cases", "controls"] if {"cases", "controls"} <= set(rows) else ["n"]
    needed = [rows[name].notna() for name in ("statistic", "log_p", "a1", "a2", "frequency") if name in rows]
    needed += [rows[name].between(0, np.inf, "neither") for name in sizes]
    needed += [] if "log_p" in rows else [np.isfinite(rows["statistic"])]
    is_named = rows["snp"].notna() if "snp" in rows else False
    is_placed = rows["chrom"].notna() & rows["position"].notna() if {"chrom", "position"} <= set(rows) else False
    yield "a missing value", np.logical_and.reduce([*needed, is_named | is_placed])
    if "info" in rows:
        yield "low imputation quality", rows["info"] >= options.min_info
    if "frequency" in rows:
        yield "rare", np.minimum(rows["frequency"], 1 - rows["frequency"]) > options.min_maf
    if "log_p" in rows:
        yield "p outside 0 to 1", rows["log_p"] <= 0
    if {"a1", "a2"} <= set(rows):
        yield "an indel or strand-ambiguous", substitutions(rows["a1"], rows["a2"]) > 0


def _keep(gwas: pd.DataFrame, passes: pd.Series | np.ndarray, reason: str, counts: Counter) -> pd.DataFrame:
    counts[f"dropped: {reason}"] = len(gwas) - int(passes.sum())
    return gwas if passes.all() else gwas.take(np.flatnonzero(passes))


def _ids(gwas: pd.DataFrame) -> pd.Series:
    """Give each row's id or, where it has none, its chromosome and position."""
    ids = gwas["snp"] if "snp" in gwas else pd.Series(None, gwas.index, "string[pyarrow]")
    if len(unnamed := gwas[ids.isna()]):
        return ids.fillna(unnamed["chrom"].astype(str) + ":" + unnamed["position"].map("{:.0f}".format))
    return ids


def _z_scores(gwas: pd.DataFrame) -> np.ndarray:
    """Take the size of Z from p, as ldsc does, but from the file's own Z where p is written as 0."""
    own = gwas["statistic"].to_numpy()
    if "log_p" not in gwas:
        return own
    size = -ndtri_exp(gwas["log_p"].to_numpy() - np.log(2))
    is_zero = np.isinf(size)
    size[is_zero] = np.nan_to_num(np.abs(own[is_zero]), posinf=_UNDERFLOW)
    return np.where(own < 0, -size, size)
