"""Compiles every kernel into a folder, for each level of CPU. It runs while an image is built.

numba compiles for the types that a kernel is called with. So a rehearsal on the simulated study finds those types, and
each level is then compiled for them without being run, which needs no such CPU here.
"""

import importlib
import multiprocessing
import pickle
import platform
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from numba.extending import is_jitted

from cisweave.core.precompiled import LEVELS, compile_for

# The sampler is compiled anew for each 16 topics, and the scorers of motifs for each 4 columns. Larger ones are rare.
TOPICS, WIDTHS = range(16, 209, 16), range(4, 41, 4)

ALLC = "study/methylomes/nucleus001.allc.tsv.gz study/methylomes/nucleus002.allc.tsv.gz"
DMRS, GENOME = "pool.allc.tsv.gz region_sets/nucleus001/cell_type_nucleus001.tsv", "--genome study/genome/genome.fa"
FRAGMENTS, POOLED = "study/atac/donor1.fragments.tsv.gz", "--pooled pool.allc.tsv.gz --chrom-sizes sizes"
REHEARSAL = [
    "simulate --out study",
    "study sizes study/genome/genome.fa --out sizes",
    f"matrix atac --fragments {FRAGMENTS} --regions study/atac/peaks.bed --tss study/genome/genes.gtf --out atac.h5ad",
    f"groups peaks {FRAGMENTS} --name all --chrom-sizes sizes --out .",
    "groups consensus all.narrowPeak --chrom-sizes sizes --out consensus.bed",
    f"groups pool {ALLC} --only CG --only GCY --out pool.allc.tsv.gz",
    f"matrix scan {ALLC} {POOLED} --out scan.h5",
    f"matrix allc {ALLC} {POOLED} --vmrs consensus.bed --genes study/genome/genes.gtf --nome --out .",
    "groups levels pool.allc.tsv.gz --name all --chrom-sizes sizes --out .",
    *(f"topics fit atac.h5ad --topics {count} --iterations 2 --out model.h5ad" for count in TOPICS),
    "topics select model.h5ad --out .",
    "topics cluster chosen.h5ad --out clustered",
    "topics project atac.h5ad --reference model.h5ad --out .",
    f"lineage dmr {ALLC} --fdr 1 --min-coverage 0 --out branch",
    f"lineage dmr {ALLC} pool.allc.tsv.gz --fdr 1 --min-coverage 0 --out .",
    f"motifs enrich branch/dmrs.bed {GENOME} --motifs 4.meme --fdr 1 --sites sites --out enrichment.tsv",
    "motifs scan study/genome/genome.fa --out hits.tsv",
    *(f"motifs enrich branch/dmrs.bed {GENOME} --motifs {width}.meme --out enrichment.tsv" for width in WIDTHS),
    *(f"selex measure {DMRS} {GENOME} --motifs {width}.meme --threshold 0.01 --out counts" for width in WIDTHS),
]


def rehearse(folder: Path) -> bytes:
    """Run the commands on the level that any CPU has, and give each kernel's module, name and types."""
    compile_for("generic", folder / "generic")
    with TemporaryDirectory() as scratch, chdir(scratch):
        for width in WIDTHS:
            Path(f"{width}.meme").write_text("MOTIF m\nletter-probability matrix:\n" + "0.1 0.6 0.2 0.1\n" * width)
        for tool, *arguments in map(str.split, REHEARSAL):
            importlib.import_module(f"cisweave.cli.{tool}").app(arguments, standalone_mode=False)
    modules = [module for name, module in sys.modules.items() if name.startswith("cisweave.")]
    kernels = {each for module in modules for each in vars(module).values() if is_jitted(each)}
    return pickle.dumps([(each.__module__, each.__name__, each.signatures) for each in kernels])


def compile_level(level: str, folder: Path, kernels: bytes) -> None:
    """Compile in a new process. The types come pickled, since loading them defines the kernels."""
    compile_for(level, folder / level)
    for module, name, signatures in pickle.loads(kernels):
        for signature in signatures:
            getattr(importlib.import_module(module), name).compile(signature)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    kernels = rehearse(folder)
    levels = LEVELS.keys() - {"generic"} if platform.machine() == "x86_64" else set()
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for compiling in [pool.submit(compile_level, level, folder, kernels) for level in levels]:
            compiling.result()
