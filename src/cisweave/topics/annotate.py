"""Says where regions lie among the genes."""

import numpy as np
import pandas as pd

from cisweave.core.genes import extended, start_sites
from cisweave.core.intervals import GenomeLine, centres, touch
from cisweave.core.names import require_shared_chromosomes

_PROMOTER = 1000  # bases on either side of a start site


def annotate(regions: pd.DataFrame, genes: pd.DataFrame, exons: pd.DataFrame) -> pd.DataFrame:
    """Give the `region_type` at each region's centre, the `gene` that starts nearest, and its `distance` downstream."""
    require_shared_chromosomes("the regions", regions["chrom"].unique(), "the genes", genes["chrom"].unique())
    points, sites, line = centres(regions), start_sites(genes), GenomeLine()
    kinds = {"promoter": extended(sites, _PROMOTER, _PROMOTER), "exon": exons}
    kinds["intron" if len(exons) else "gene_body"] = genes
    region_type = np.select([touch(points, each) for each in kinds.values()], list(kinds), "intergenic")

    sites = sites.assign(place=line.place(sites)[0]).sort_values("place", kind="stable")
    places, wanted = sites["place"].to_numpy(), line.place(points)[0]
    nearest = np.searchsorted((places[:-1] + places[1:]) // 2, wanted)
    is_near = places[nearest] >> 32 == wanted >> 32  # on the same chromosome
    distance = (wanted - places[nearest]) * np.where(sites["strand"] == "+", 1, -1)[nearest]
    gene = np.where(is_near, sites["gene_name"].to_numpy()[nearest], "")
    table = pd.DataFrame({"region_type": region_type, "gene": gene, "distance": distance}, regions.index)
    return table.assign(distance=table["distance"].astype("Int64").where(is_near))
