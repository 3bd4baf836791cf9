"""Simulated ALLC files of a real cell's depth."""

from collections.abc import Mapping
from itertools import product
from pathlib import Path

import numpy as np

from cisweave.core.cytosines import CONTEXTS, SITE
from cisweave.io.allc_writer import write_allc

_BASES, _CALLS = 2000, 24  # of the genome for each read, and of each read


def write_cell(path: Path, sizes: Mapping[str, int], rng: np.random.Generator, *, nome: bool = False) -> Path:
    """Write one cell, with its tabix index."""
    contexts = ["".join(letters) for letters in product("ACGT" if nome else [""], "C", "ACGT", "ACGT")]
    write_allc(((chrom, _reads(size, contexts, rng)) for chrom, size in sizes.items()), path)
    return path


def _reads(size: int, contexts: list[str], rng: np.random.Generator) -> np.ndarray:
    """Cover some stretches of one genome, whose cytosines are the same in every cell."""
    genome = np.random.default_rng(0)
    shares = np.array([1 if context[-2] == "G" else 6 for context in contexts])
    levels = np.array([0.8 if context[-2] == "G" else 0.2 if context[0] == "G" else 0.04 for context in contexts])
    offsets = np.cumsum(genome.integers(1, 10, (10_007, _CALLS)), axis=1)
    kinds = genome.choice(len(contexts), offsets.shape, p=shares / shares.sum())

    stretches = np.sort(rng.choice(size // 250, size // _BASES, replace=False))
    drawn, sites = kinds[stretches % len(kinds)].ravel(), np.empty(len(stretches) * _CALLS, SITE)
    sites["position"] = (250 * stretches[:, None] + offsets[stretches % len(kinds)]).ravel()
    sites["minus"] = np.repeat(stretches % 2, _CALLS)
    sites["context"] = np.array(list(map(CONTEXTS.index, contexts)))[drawn]
    sites["coverage"] = 1 + (rng.random(len(sites)) < 0.02)
    sites["methylated"] = rng.binomial(sites["coverage"], levels[drawn])
    return sites


def write_pseudobulks(paths: list[Path], chromosomes: int, sites: int, depth: int) -> np.ndarray:
    """Write samples with so many CpGs on each chromosome. Give the positions of the 3% where one sample is lower."""
    rng = np.random.default_rng(1)
    positions, usual = np.cumsum(rng.integers(2, 200, sites)), rng.beta(8, 2, sites)
    owner = np.repeat(np.where(rng.random(sites // 10) < 0.03, rng.integers(len(paths), size=sites // 10), -1), 10)

    def chromosome(levels: np.ndarray) -> np.ndarray:
        made = np.zeros(sites, SITE)
        made["position"], made["context"], made["coverage"] = (
            positions,
            CONTEXTS.index("CGA"),
            rng.poisson(depth, sites),
        )
        made["methylated"] = rng.binomial(made["coverage"], levels)
        return made

    for number, path in enumerate(paths):
        levels = np.where(owner == number, usual / 4, usual)
        write_allc(((str(name + 1), chromosome(levels)) for name in range(chromosomes)), path)
    return positions[owner >= 0]
