"""Which factors drive each branch: a motif in its DMRs, and a gene that is expressed and unmethylated in it."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from cisweave.core.dna import factors_of
from cisweave.core.tree import sister_of
from cisweave.motifs.options import RegulatorOptions

VERDICTS = CANDIDATE, OPPOSITE, MOTIF_ONLY, GENE_ONLY, NEITHER = "candidate", "opposite", "motif only", "gene only", ""
COLUMNS = ["node", "branch", "sister", "rank", "factor", "verdict", "score", "family", "family_rank", "call"]
_OF_MOTIF = ["motif_id", "motif_name", "motif_log2_fold", "motif_evalue", "motif_qvalue", "motif_log10_pvalue"]
_OF_GENE = ["mean", "sister_mean", "log2_fold", "qvalue"]
COLUMNS += [*_OF_MOTIF, "sister_motif_log2_fold", "sister_motif_qvalue", "gene_id", "gene_layers"]
COLUMNS += [*(f"rna_{name}" for name in _OF_GENE), "methylation", *(f"methylation_{name}" for name in _OF_GENE)]


def find_regulators(
    enrichment: pd.DataFrame,
    genes: pd.DataFrame,
    options: RegulatorOptions,
    *,
    more_factors: pd.DataFrame | None = None,
    calls: Mapping[str, str] | None = None,
) -> pd.DataFrame:
    """Join each branch's motifs to their factors' genes, and rank the factors within the branch.

    `genes` compares the branches' genes, and may be empty. `more_factors` ties a `motif`, by its id or name, to a
    further `gene`. `calls` has methyl-SELEX classes under names in capitals.
    """
    tested = enrichment[enrichment["node"] != ""]
    tested = tested.merge(_factors(tested, more_factors), on="motif_id").sort_values("log10_pvalue", kind="stable")
    tested = tested.rename(columns={name.removeprefix("motif_"): name for name in _OF_MOTIF[2:]})
    tested["enriched"] = (tested["motif_qvalue"] <= options.fdr) & (2 ** tested["motif_log2_fold"] >= options.min_fold)
    genes = genes.assign(factor=genes["gene_name"].str.upper())
    genes = genes[genes["factor"].isin(tested["factor"])]
    tables = []
    for node, motifs in tested.groupby("node"):
        own_genes = genes[genes["node"] == node]
        branches = sorted({*motifs["cell_type"], *own_genes["branch"]})
        sisters = dict(motifs[["cell_type", "sister"]].to_numpy())
        if motifs.groupby("cell_type")["regions"].first().sum() >= options.min_dmrs:
            for branch in branches:
                table = _join(motifs, motifs["cell_type"] == branch, own_genes[own_genes["branch"] == branch])
                sister = sisters.get(branch) or sister_of(branch, branches)
                tables.append(_ranked(table).assign(node=node, branch=branch, sister=sister))
    table = pd.concat(tables, ignore_index=True) if tables else pd.DataFrame(columns=COLUMNS)
    return table.assign(call=table["factor"].map(calls or {}))[COLUMNS]


def _factors(enrichment: pd.DataFrame, more: pd.DataFrame | None) -> pd.DataFrame:
    motifs = enrichment.drop_duplicates("motif_id")[["motif_id", "motif_name"]].to_numpy()
    added = {} if more is None else more["gene"].groupby(more["motif"].str.upper()).agg(list).to_dict()
    pairs = {
        (key, factor.upper())
        for key, name in motifs
        for factor in [*factors_of(name), *added.get(key.upper(), []), *added.get(name.upper(), [])]
    }
    return pd.DataFrame(sorted(pairs), columns=["motif_id", "factor"], dtype=str)


def _join(motifs: pd.DataFrame, is_own: pd.Series, genes: pd.DataFrame) -> pd.DataFrame:
    """Give each factor its best motif here and in the sister, and its gene's RNA and methylation."""

    def best(rows: pd.DataFrame, *columns: str) -> pd.DataFrame:
        return rows.drop_duplicates("factor").set_index("factor")[list(columns)]

    order = motifs.sort_values("enriched", ascending=False, kind="stable").index
    own, other = (motifs.loc[order][side[order]] for side in (is_own, ~is_own))
    table = best(pd.concat([own, other]), "family", "motif_id", "motif_name").join(
        best(own, "enriched", *_OF_MOTIF[2:])
    )
    table = table.join(best(other, "enriched", "motif_log2_fold", "motif_qvalue").add_prefix("sister_"))
    genes, is_rna = genes.sort_values("qvalue", kind="stable"), genes["modality"] == "RNA"
    for layer, rows in {"rna": genes.loc[is_rna], "methylation": genes.loc[~is_rna]}.items():
        table = table.join(best(rows, *_OF_GENE, "activity").add_prefix(f"{layer}_"))
    return table.assign(
        gene_id=best(genes, "gene_id")["gene_id"], methylation=best(genes.loc[~is_rna], "modality")["modality"]
    )


def _ranked(table: pd.DataFrame) -> pd.DataFrame:
    """Give each factor its verdict and score. A gene is active here if a layer says so, and none says otherwise."""
    activity = table[["rna_activity", "methylation_activity"]].to_numpy(float)
    is_up = (activity > 0) & ~(activity < 0).any(1, keepdims=True)
    effect = np.where(is_up, table[["rna_log2_fold", "methylation_log2_fold"]].astype(float).abs(), 0).sum(1)
    is_active, here, there = is_up.any(1), table["enriched"].eq(True), table["sister_enriched"].eq(True)
    verdict = np.select([is_active & here, is_active & there, here, is_active], range(4), 4)
    score = np.where(verdict == 0, -table["motif_log10_pvalue"] * effect, np.nan)
    table = table.assign(order=verdict, score=score, effect=effect, gene_layers=is_up.sum(1)).reset_index()
    table = table.sort_values(
        ["order", "score", "effect", "motif_log10_pvalue", "factor"], ascending=[True, False, False, True, True]
    )
    table = table.assign(verdict=np.take(VERDICTS, table["order"]), rank=np.arange(len(table)) + 1)
    return table.assign(family_rank=table.groupby("family").cumcount() + 1)
