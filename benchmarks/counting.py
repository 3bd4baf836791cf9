"""Simulated ALLC files to their matrices on disk, against ALLCools."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

import anndata
import numpy as np
import zarr

from benchmarks.timing import Result, time_command, time_in_process, time_peer
from cisweave.core.cytosines import CONTEXTS, SITE
from cisweave.core.intervals import tile
from cisweave.io.allc_writer import write_allc
from cisweave.io.bed import write_bed

SIZES = {f"chr{number}": 150_000_000 for number in range(1, 11)}
FILES = ["a.allc.tsv.gz", "b.allc.tsv.gz"]
READS, CALLS = 75_000, 24  # reads on each chromosome, and calls on each read: a real cell's depth
LAYERS = {"CGN": "CG", "CHN": "CH", "HCGN": "CG", "HCHN": "CH", "GCYN": "GCY", "HCYN": "HCY"}


def measure(folder: Path) -> Iterator[Result]:
    """Time plain methylomes, and NOMe ones. For the 5 kb matrix, ALLCools only counts GCY, and seeks no runs."""
    yield from _compare("ALLC to bins and genes", folder / "plain", "CGN,CHN", "", "")
    extra = "--regions open 5000 --quantifiers open count GCYN"
    yield from _compare("NOMe ALLC to its three matrices", folder / "nome", "HCGN,HCHN,GCYN,HCYN", "--nome", extra)


def _compare(job: str, folder: Path, contexts: str, flag: str, peer_flags: str) -> Iterator[Result]:
    _write_inputs(folder, np.random.default_rng(1), upstream="ACGT" if flag else "")
    command = f"matrix allc {' '.join(FILES)} --chrom-sizes sizes --genes genes.bed {flag} --out ."
    ours, whole = time_in_process(command, folder), time_command(command, folder)
    start_up = time_peer("python -m ALLCools.count_matrix.dataset", folder)
    theirs = time_peer(
        "allcools generate-dataset --allc_table cells --output_path mcds --chrom_size_path sizes --cpu 1"
        f" --regions bins 100000 --quantifiers bins count {contexts}"
        f" --regions genes genes.bed --quantifiers genes count {contexts} {peer_flags}",
        folder,
    )
    equal = np.concatenate([each.ravel() for name in ("bins", "genes") for each in _are_equal(folder, name)])
    yield Result(job, "ALLCools", theirs - start_up, ours, 50, f"{equal.sum():,} of {len(equal):,} counts equal")
    yield Result("the same, with start-up", "ALLCools", theirs, whole, None, "")


def _are_equal(folder: Path, name: str) -> Iterator[np.ndarray]:
    counts, group = anndata.read_h5ad(folder / f"{name}.h5ad"), zarr.open_group(folder / "mcds" / name, mode="r")
    places = zip(group[f"{name}_chrom"][:].tolist(), group[f"{name}_start"][:].tolist(), strict=True)
    counts = counts[:, counts.var.set_index(["chrom", "start"]).index.get_indexer(list(places))]
    for number, context in enumerate(group["mc_type"][:].tolist()):
        both = np.stack([counts.layers[f"{kind}_{LAYERS[context]}"] for kind in ("mc", "cov")], axis=-1)
        yield both == group[f"{name}_da"][:, :, number]


def _write_inputs(folder: Path, rng: np.random.Generator, upstream: str) -> None:
    genes = tile(SIZES, 150_000)
    genes["end"] = genes["start"] + np.minimum(rng.lognormal(10.3, 1.2, len(genes)).astype(int) + 500, 150_000)
    write_bed(genes.assign(name=[f"gene{number}" for number in genes.index]), folder / "genes.bed")
    contexts = ["".join(letters) for letters in product(upstream or [""], "C", "ACGT", "ACGT")]
    for file in FILES:
        write_allc(((chrom, _reads(size, contexts, rng)) for chrom, size in SIZES.items()), folder / file)
    (folder / "sizes").write_text("".join(f"{chrom}\t{size}\n" for chrom, size in SIZES.items()))
    (folder / "cells").write_text("".join(f"{file[0]}\t{folder / file}\n" for file in FILES))


def _reads(size: int, contexts: list[str], rng: np.random.Generator) -> np.ndarray:
    starts = np.sort(rng.choice(size // 250, READS, replace=False)) * 250
    sites = np.empty(READS * CALLS, SITE)
    sites["position"] = (starts[:, None] + np.cumsum(rng.integers(1, 10, (READS, CALLS)), axis=1)).ravel()
    sites["minus"] = np.repeat(rng.random(READS) < 0.5, CALLS)
    shares = np.array([1 if context[-2] == "G" else 6 for context in contexts])
    levels = np.array([0.8 if context[-2] == "G" else 0.2 if context[0] == "G" else 0.04 for context in contexts])
    drawn = rng.choice(len(contexts), len(sites), p=shares / shares.sum())
    sites["context"] = np.array(list(map(CONTEXTS.index, contexts)))[drawn]
    sites["coverage"] = 1 + (rng.random(len(sites)) < 0.02)
    sites["methylated"] = rng.binomial(sites["coverage"], levels[drawn])
    return sites
