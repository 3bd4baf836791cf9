"""Gene activity from the imputed accessibility around each gene, and cluster names from that of marker genes."""

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse

from cisweave.core.errors import InputError, examples
from cisweave.core.genes import extended, territories
from cisweave.core.names import require_shared_chromosomes
from cisweave.core.overlap import RegionIndex
from cisweave.core.stats import standardise
from cisweave.topics.model import region_probabilities

_UPSTREAM, _NEAREST, _FARTHEST, _DECAY = 5000, 1000, 100_000, 5000  # bases, as in pycisTopic


def activity_of_topics(model: AnnData, genes: pd.DataFrame) -> pd.DataFrame:
    """Give topics x genes: the weighted mean, per million, of the probabilities of the regions around each gene.

    A cell's activities are its `X_topics` times these. Genes with no region are left out.
    """
    require_shared_chromosomes("the regions", model.var["chrom"].unique(), "the genes", genes["chrom"].unique())
    bodies, index = extended(genes, _UPSTREAM, 0), RegionIndex(model.var)
    reach, least = territories(genes, extended(genes, _FARTHEST, _FARTHEST)), extended(genes, _NEAREST, _NEAREST)
    reach = reach.assign(start=np.minimum(reach["start"], least["start"]), end=np.maximum(reach["end"], least["end"]))
    gene, region = index.pairs(*index.line.place(reach))
    starts, ends = index.line.place(bodies)
    distance = np.maximum(starts[gene] - index.ends[region], index.starts[region] - ends[gene]).clip(0)
    names, gene = np.unique(genes["gene_name"].to_numpy()[gene], return_inverse=True)
    weights = sparse.csr_array((np.exp(-distance / _DECAY) + 1 / np.e, (gene, region)), (len(names), model.n_vars))
    return pd.DataFrame(1e6 * (weights @ region_probabilities(model)).T / weights.sum(1), columns=names)


def activity_of_clusters(model: AnnData, by_topic: pd.DataFrame) -> pd.DataFrame:
    """Give clusters x genes, each the mean of its cells."""
    means = pd.DataFrame(model.obsm["X_topics"]).groupby(model.obs["cluster"].to_numpy(str)).mean()
    return means.drop("", errors="ignore").rename_axis("cluster") @ by_topic


def activity_of_cells(model: AnnData, by_topic: pd.DataFrame, most: int, markers: pd.Series) -> AnnData:
    """Give cells x genes for the markers, and for the genes whose variance over their mean is highest."""
    topics = model.obsm["X_topics"]
    variance = (np.cov(topics.T, bias=True) @ by_topic * by_topic).sum(axis=0)
    variable = (variance / (topics.mean(0) @ by_topic)).nlargest(most).index
    kept = by_topic.loc[:, by_topic.columns.isin(variable) | by_topic.columns.str.upper().isin(markers.str.upper())]
    values = topics.astype(np.float32) @ kept.to_numpy(np.float32)
    return AnnData(values, model.obs, pd.DataFrame(index=kept.columns), dict(model.uns), obsm=dict(model.obsm))


def name_clusters(by_cluster: pd.DataFrame, markers: pd.DataFrame, least: float) -> pd.DataFrame:
    """Name each cluster after the cell type whose markers stand out most in it.

    A gene's log fold over the mean cluster is standardised among all genes, and a type's are summed as one Z-score.
    """
    folds = np.log(by_cluster / by_cluster.mean()).T.groupby(str.upper).mean()
    folds[:] = standardise(folds.to_numpy(), axis=0)
    known = markers.assign(gene=markers["gene"].str.upper()).drop_duplicates().query("gene in @folds.index")
    if known.empty:
        problem = f"no marker ({examples(markers['gene'])}) is a gene with a region near it ({examples(by_cluster)})"
        raise InputError(problem, "Name the markers as the gene file does")
    by_type = folds.loc[known["gene"]].groupby(known["cell_type"].to_numpy())
    scores, rows = by_type.sum() / np.sqrt(by_type.count()), []
    for cluster in scores:
        (best, score), second = [*scores[cluster].nlargest(2).items(), ("", np.nan)][:2]
        rows.append((cluster, best if score >= least else "", best, score, (known["cell_type"] == best).sum(), *second))
    columns = ["cluster", "cell_type", "best_match", "score", "markers", "runner_up", "runner_up_score"]
    return pd.DataFrame(rows, columns=columns)
