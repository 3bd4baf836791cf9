"""ALLC files to their matrices on disk, against ALLCools."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
import zarr

from benchmarks.methylomes import write_cell
from benchmarks.timing import DATA, Result, time_command, time_in_process, time_peer
from cisweave.core.intervals import tile
from cisweave.io.bed import read_chrom_sizes, write_bed
from cisweave.io.h5mu import open_counts

SIZES = {f"chr{number}": 150_000_000 for number in range(1, 11)}
LAYERS = {"CGN": "CG", "CHN": "CH", "HCGN": "CG", "HCHN": "CH", "GCYN": "GCY", "HCYN": "HCY"}
TARGET = 80
# Each job's flags, ALLCools' contexts, and the one that it counts in 5 kb bins too.
TWO = "", "CGN,CHN", ""
THREE = "--topic-context CG --regions small.bed", "CGN,CHN", "CGN"
NOME = "--nome", "HCGN,HCHN,GCYN,HCYN", "GCYN"


def measure(folder: Path) -> Iterator[Result]:
    """Time simulated cells, and then real ones, which are too shallow for a target."""
    rng, real = np.random.default_rng(1), DATA / "methyl/allcools_snmc_8cells"
    plain = [write_cell(folder / f"{name}.allc.tsv.gz", SIZES, rng) for name in "abcd"]
    nome = [write_cell(folder / f"{name}.allc.tsv.gz", SIZES, rng, nome=True) for name in "efgh"]
    yield from _compare("ALLC to bins and genes", folder / "two", plain, SIZES, *TWO, TARGET)
    yield from _compare("ALLC to those and 5 kb bins", folder / "three", plain, SIZES, *THREE, TARGET)
    yield from _compare("NOMe ALLC to its three matrices", folder / "nome", nome, SIZES, *NOME, TARGET)
    files, sizes = sorted(real.resolve().glob("*.allc.tsv.gz")), read_chrom_sizes(real / "mm10.main.chrom.sizes")
    yield from _compare("8 real, shallow cells to bins and genes", folder / "real", files, sizes, *TWO, None)


def _compare(
    job: str,
    folder: Path,
    files: list[Path],
    sizes: Mapping[str, int],
    flags: str,
    contexts: str,
    fine: str,
    target: int | None,
) -> Iterator[Result]:
    _write_regions(folder, sizes)
    (folder / "cells").write_text("".join(f"{file.name}\t{file}\n" for file in files))
    command = f"matrix allc {' '.join(map(str, files))} --chrom-sizes sizes --genes genes.bed {flags} --out ."
    ours, whole = time_in_process(command, folder), time_command(command, folder)
    start_up = time_peer("python -m ALLCools.count_matrix.dataset", folder)
    theirs = time_peer(
        "allcools generate-dataset --allc_table cells --output_path mcds --chrom_size_path sizes --cpu 1"
        f" --regions bins 100000 --quantifiers bins count {contexts}"
        f" --regions genes genes.bed --quantifiers genes count {contexts}"
        + f" --regions small 5000 --quantifiers small count {fine}"
        * bool(fine),
        folder,
    )
    equal = np.concatenate([each.ravel() for name in ("bins", "genes") for each in _are_equal(folder, name)])
    yield Result(job, "ALLCools", theirs - start_up, ours, target, f"{equal.sum():,} of {len(equal):,} counts equal")
    yield Result("the same, with start-up", "ALLCools", theirs, whole, None, "")


def _are_equal(folder: Path, name: str) -> Iterator[np.ndarray]:
    counts, group = open_counts(folder / "counts.h5mu")[name], zarr.open_group(folder / "mcds" / name, mode="r")
    places = zip(group[f"{name}_chrom"][:].tolist(), group[f"{name}_start"][:].tolist(), strict=True)
    columns = counts.var.set_index(["chrom", "start"]).index.get_indexer(list(places))
    rows = counts.obs.index.get_indexer([cell.partition(".")[0] for cell in group["cell"][:].tolist()])
    for number, context in enumerate(group["mc_type"][:].tolist()):
        both = [counts.layers[f"{kind}_{LAYERS[context]}"][rows][:, columns] for kind in ("mc", "cov")]
        yield np.stack(both, axis=-1) == group[f"{name}_da"][:, :, number]


def _write_regions(folder: Path, sizes: Mapping[str, int]) -> None:
    genes = tile(sizes, 150_000)
    lengths = np.random.default_rng(1).lognormal(10.3, 1.2, len(genes)).astype(int) + 500
    genes["end"] = np.minimum(genes["start"] + lengths, genes["end"])
    write_bed(genes.assign(name=[f"gene{number}" for number in genes.index]), folder / "genes.bed")
    write_bed(tile(sizes, 5000), folder / "small.bed")
    (folder / "sizes").write_text("".join(f"{chrom}\t{size}\n" for chrom, size in sizes.items()))
