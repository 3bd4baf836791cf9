"""Gene activity from the imputed accessibility around each gene."""

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse

from cisweave.core.genes import extended, territories
from cisweave.core.names import require_shared_chromosomes
from cisweave.core.overlap import RegionIndex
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
