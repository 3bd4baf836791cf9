"""From counts to major types and their subtypes."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from anndata import AnnData

from cisweave.cells.level import find_level
from cisweave.cells.markers import stacked
from cisweave.cells.modalities import find_modalities
from cisweave.cells.options import TypeOptions
from cisweave.cells.quality import judge_cells
from cisweave.core.counts import Counts
from cisweave.core.labels import numbers_in
from cisweave.core.naming import name_clusters

_MOST_FOR_TSNE = 10_000


class CellTypes(NamedTuple):
    """The kept cells with their labels and maps, each modality's values for them, and the tables by their names."""

    cells: AnnData
    modalities: dict[str, AnnData]
    tables: dict[str, pd.DataFrame]


def find_cell_types(
    counts: Mapping[str, Counts],
    options: TypeOptions,
    *,
    blacklist: pd.DataFrame | None = None,
    markers: pd.DataFrame | None = None,
    seed: int,
) -> CellTypes:
    """Cluster methylomes on two levels (Luo et al. 2019). `markers` has the columns cell_type and gene.

    Writes the `obs` columns `cluster` and `subcluster`, which are empty for outliers, and with markers `marker_type`.
    `obsm` gets `X_joined`, its integrated form `X_pca`, `X_umap`, `X_tsne`, and each type's own map in `X_subumap`.
    """
    every = counts["bins"].obs
    every = every.assign(**{name: numbers_in(every, name) for name in ("mcg", "mch")})
    reasons, cutoffs = judge_cells(every, options, options.labels)
    cells = every[reasons == ""]
    modalities = find_modalities(counts, cells, blacklist, options)
    major = find_level(counts, modalities, cells, options, seed)
    maps = {"X_joined": major.embedding.joined, "X_pca": major.embedding.integrated, "X_umap": major.graph.umap()}
    if options.tsne or (options.tsne is None and len(cells) <= _MOST_FOR_TSNE):
        maps["X_tsne"] = major.graph.tsne()

    levels, subclusters = [major.tables], major.labels.copy()
    for name in sorted(set(major.labels) - {""}) if options.subclusters else []:
        minor = find_level(counts, modalities, cells[is_own := major.labels == name], options, seed, within=name)
        maps.setdefault("X_subumap", np.zeros((len(cells), 2)))[is_own] = minor.graph.umap()
        subclusters[is_own] = minor.labels
        levels.append(minor.tables)

    given = {name: f"given_{name}" for name in ("cluster", "subcluster", "marker_type")}
    labelled = cells.rename(columns=given).assign(cluster=major.labels, subcluster=subclusters)
    left_out = every.assign(reason=reasons)[reasons != ""].rename_axis("cell").reset_index()
    tables = {name: stacked([level[name] for level in levels]) for name in ("markers", "resolutions", "components")}
    if markers is not None:
        names = tables["cluster_names"] = name_clusters(major.activity(), markers, options.min_marker_score)
        labelled["marker_type"] = labelled["cluster"].map(names.set_index("cluster")["cell_type"]).fillna("")
    tables |= {"left_out": left_out, "cutoffs": cutoffs}
    return CellTypes(AnnData(obs=labelled, obsm=maps), major.embedding.modalities, tables)
