"""Simulated ALLC files to mCG and mCH counts in bins and genes, as whole commands, against ALLCools."""

from collections.abc import Iterator
from pathlib import Path

import anndata
import numpy as np
import zarr

from benchmarks.timing import Result, time_command, time_peer
from cisweave.core.cytosines import CG, CONTEXTS, SITE
from cisweave.core.intervals import tile
from cisweave.io.allc_writer import write_allc
from cisweave.io.bed import write_bed

SIZES = {f"chr{number}": 150_000_000 for number in range(1, 21)}
CELLS, READS, CALLS = 2, 75_000, 24  # reads on each chromosome, and calls on each read: a real cell's depth


def measure(folder: Path) -> Iterator[Result]:
    """Time both commands, and compare every count."""
    files = _write_inputs(folder, np.random.default_rng(1))
    ours = time_command(f"matrix allc {' '.join(files)} --chrom-sizes sizes --genes genes.bed --out .", folder)
    theirs = time_peer(
        "allcools generate-dataset --allc_table cells --output_path mcds --chrom_size_path sizes --cpu 1"
        " --regions bins 100000 --regions genes genes.bed"
        " --quantifiers bins count CGN,CHN --quantifiers genes count CGN,CHN",
        folder,
    )
    equal = []
    for name in ("bins", "genes"):
        counts, group = anndata.read_h5ad(folder / f"{name}.h5ad"), zarr.open_group(folder / "mcds" / name, mode="r")
        places = zip(group[f"{name}_chrom"][:].tolist(), group[f"{name}_start"][:].tolist(), strict=True)
        counts = counts[:, counts.var.set_index(["chrom", "start"]).index.get_indexer(list(places))]
        for number, context in enumerate(group["mc_type"][:].tolist()):
            both = np.stack([counts.layers[f"{kind}_{context[:2]}"] for kind in ("mc", "cov")], axis=-1)
            equal.append((both == group[f"{name}_da"][:, :, number]).ravel())
    job = f"ALLC to bins and genes, {CELLS * len(SIZES) * READS * CALLS / 1e6:.0f} M rows"
    equal = np.concatenate(equal)
    yield Result(job, "ALLCools", theirs, ours, 50, f"{equal.sum():,} of {len(equal):,} counts equal")


def _write_inputs(folder: Path, rng: np.random.Generator) -> list[str]:
    genes = tile(SIZES, 150_000)
    genes["end"] = genes["start"] + np.minimum(rng.lognormal(10.3, 1.2, len(genes)).astype(int) + 500, 150_000)
    write_bed(genes.assign(name=[f"gene{number}" for number in genes.index]), folder / "genes.bed")
    files = [f"cell{number}.allc.tsv.gz" for number in range(CELLS)]
    for file in files:
        write_allc(((chrom, _reads(size, rng)) for chrom, size in SIZES.items()), folder / file)
    (folder / "sizes").write_text("".join(f"{chrom}\t{size}\n" for chrom, size in SIZES.items()))
    (folder / "cells").write_text("".join(f"{file[:5]}\t{folder / file}\n" for file in files))
    return files


def _reads(size: int, rng: np.random.Generator) -> np.ndarray:
    starts = np.sort(rng.choice(size // 250, READS, replace=False)) * 250
    sites = np.empty(READS * CALLS, SITE)
    sites["position"] = (starts[:, None] + np.cumsum(rng.integers(1, 10, (READS, CALLS)), axis=1)).ravel()
    sites["minus"] = np.repeat(rng.random(READS) < 0.5, CALLS)
    contexts = [CONTEXTS.index(f"C{one}{two}") for one in "ACGT" for two in "ACGT"]
    sites["context"] = rng.choice(contexts, len(sites), p=np.repeat([0.35, 0.25, 0.05, 0.35], 4) / 4)
    sites["coverage"] = 1 + (rng.random(len(sites)) < 0.02)
    sites["methylated"] = rng.binomial(sites["coverage"], np.where(CG[sites["context"]], 0.8, 0.04))
    return sites
