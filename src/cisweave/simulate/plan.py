"""The truth: a tree of cell types, their enhancers and genes, and the factors that bind there."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from cisweave.core.intervals import tile

SIZES = {"chr1": 3_000_000, "chr2": 3_000_000}
TREE = "(((Exc-upper,Exc-deep)Exc,(Inh-MGE,Inh-CGE)Inh)Neuron,Astro);"
TYPES = ["Exc-upper", "Exc-deep", "Inh-MGE", "Inh-CGE", "Astro"]
SHARES = np.array([0.25, 0.2, 0.2, 0.17, 0.18])
TRAIT_TYPE = "Inh-MGE"  # the heritable trait's variants lie in this type's own enhancers

ENHANCER_WIDTH = 500
_FACTOR_OFFSETS = (80, 420)  # where in an enhancer the methylation-sensitive factors bind


class Programme(NamedTuple):
    """Enhancers and genes that are active in the same cell types, and the JASPAR motif in half the enhancers."""

    cell_types: list[str]
    enhancers: int
    genes: int = 0
    motif: str = ""


# The older a split, the more genes differ across it. That is what puts the tree in the methylomes.
PROGRAMMES = {
    "Exc-upper": Programme(TYPES[:1], 150, 7, "MA0497.1"),  # MEF2C
    "Exc-deep": Programme(TYPES[1:2], 150, 7, "MA0802.1"),  # TBR1
    "Inh-MGE": Programme(TYPES[2:3], 150, 7, "MA0658.1"),  # LHX6
    "Inh-CGE": Programme(TYPES[3:4], 150, 7, "MA0787.1"),  # POU3F2
    "Astro": Programme(TYPES[4:], 150, 20, "MA0670.1"),  # NFIA
    "Exc": Programme(TYPES[:2], 150, 12, "MA0668.1"),  # NEUROD2
    "Inh": Programme(TYPES[2:4], 150, 12, "MA0496.2"),  # MAFK
    "Neuron": Programme(TYPES[:4], 150, 20, "MA0798.1"),  # RFX3
    **{f"All but {name}": Programme([each for each in TYPES if each != name], 100) for name in TYPES[:4]},
    "All": Programme(TYPES, 400, 8),
}

#: Genes that bear a factor's name, by programme. The first of each is the factor of the programme's motif. The rest
#: share such a motif: those of `All` are active everywhere, and MEF2B is active only in the sister of MEF2C's type.
GENE_NAMES = {
    "Exc-upper": ["MEF2C"],
    "Exc-deep": ["TBR1", "MEF2B"],
    "Inh-MGE": ["LHX6"],
    "Inh-CGE": ["POU3F2"],
    "Astro": ["NFIA"],
    "Exc": ["NEUROD2"],
    "Inh": ["MAFK"],
    "Neuron": ["RFX3"],
    "All": ["MEF2A", "MEF2D", "EOMES", "LHX8", "POU3F1", "POU3F3", "NFIX", "RFX2"],
}

#: Invented factors with their methyl-SELEX calls.
FACTORS = {
    f"SIM{number:02}": call
    for number, call in enumerate(np.resize(["MethylMinus", "MethylPlus", "Little effect"], 20).tolist(), 1)
}


class Plan(NamedTuple):
    """Tables of regions. Enhancers and genes have a `programme`, and the one-base sites a `factor` too."""

    enhancers: pd.DataFrame
    genes: pd.DataFrame
    sites: pd.DataFrame


def make_plan(rng: np.random.Generator) -> Plan:
    """Scatter enhancers and genes over the genome."""
    enhancers = _scatter([each.enhancers for each in PROGRAMMES.values()], (ENHANCER_WIDTH, ENHANCER_WIDTH), rng)
    enhancers["strength"] = rng.beta(8, 2, len(enhancers))
    genes = _scatter([each.genes for each in PROGRAMMES.values()], (25_000, 50_000), rng)
    genes["name"] = [f"Gene{number}" for number in range(1, len(genes) + 1)]
    for programme, names in GENE_NAMES.items():
        genes.loc[genes.index[genes["programme"] == programme][: len(names)], "name"] = names
    sites = pd.concat(
        [enhancers.assign(start=enhancers["start"] + at, end=enhancers["start"] + at + 1) for at in _FACTOR_OFFSETS],
        ignore_index=True,
    )
    return Plan(enhancers, genes, sites.assign(factor=rng.choice(list(FACTORS), len(sites))))


def is_active(regions: pd.DataFrame, cell_type: str) -> np.ndarray:
    """Tell which enhancers, genes or sites a cell type uses."""
    return np.array([cell_type in PROGRAMMES[name].cell_types for name in regions["programme"]])


def offsets(regions: pd.DataFrame) -> np.ndarray:
    """Give each region's start on one line, along which the chromosomes follow each other."""
    firsts = dict(zip(SIZES, np.cumsum([0, *SIZES.values()]), strict=False))
    return (regions["chrom"].map(firsts) + regions["start"]).to_numpy()


def paint(track: np.ndarray, starts: np.ndarray, widths: np.ndarray | int, values: np.ndarray | float) -> np.ndarray:
    """Set stretches of a track that has a value for each base of that line."""
    for start, width, value in np.broadcast(starts, widths, values):
        track[start : start + width] = value
    return track


def _scatter(counts: list[int], widths: tuple[int, int], rng: np.random.Generator) -> pd.DataFrame:
    """Put each programme's regions, of random widths within a range, into equal stretches of their own."""
    stretches = tile(SIZES, sum(SIZES.values()) // sum(counts))
    width = rng.integers(*widths, len(stretches), endpoint=True)
    start = rng.integers(stretches["start"] + 100, stretches["end"] - width - 100)
    return stretches.assign(
        start=start, end=start + width, programme=rng.permutation(np.repeat(list(PROGRAMMES), counts))
    )
