"""The genome's sequence, with motifs planted in its enhancers."""

from collections.abc import Mapping

import numpy as np

from cisweave.core.dna import A, C, G, Motif, T, is_cpg
from cisweave.simulate.plan import ENHANCER_WIDTH, FACTORS, PROGRAMMES, SIZES, Plan, offsets, paint

_ISOCHORE = 5000  # bases of one GC content


def invent_factors(rng: np.random.Generator) -> dict[str, Motif]:
    """Give each invented factor a motif of twelve columns with a CG in the middle."""
    motifs = {}
    for name in FACTORS:
        consensus = np.concatenate([rng.integers(4, size=5), [C, G], rng.integers(4, size=5)])
        motifs[name] = Motif(f"{name}_methyl", name, 0.01 + 0.96 * np.eye(4)[consensus], 1000)
    return motifs


def make_genome(plan: Plan, motifs: Mapping[str, Motif], rng: np.random.Generator) -> np.ndarray:
    """Give the chromosomes' codes end to end. `motifs` holds the JASPAR motifs by id and the factors by name."""
    size, starts = sum(SIZES.values()), offsets(plan.enhancers)
    gc = np.repeat(rng.normal(0.43, 0.04, size // _ISOCHORE), _ISOCHORE)
    gc = paint(gc, starts, ENHANCER_WIDTH, gc[starts] + 0.03)
    codes = np.where(rng.random(size) < gc, rng.choice([C, G], size), rng.choice([A, T], size)).astype(np.uint8)

    # Methylated CpGs decay to TpG or CpA, so fewer are lost from enhancers.
    cpgs = np.flatnonzero(is_cpg(codes))
    lost = cpgs[rng.random(len(cpgs)) < paint(np.full(size, 0.78), starts, ENHANCER_WIDTH, 0.6)[cpgs]]
    on_minus = rng.random(len(lost)) < 0.5
    codes[lost + on_minus] = np.where(on_minus, A, T)

    for start, programme in zip(starts, plan.enhancers["programme"], strict=True):
        if PROGRAMMES[programme].motif and rng.random() < 0.5:
            _plant(codes, start + rng.integers(150, 350), motifs[PROGRAMMES[programme].motif], rng)
    for centre, factor in zip(offsets(plan.sites), plan.sites["factor"], strict=True):
        _plant(codes, centre, motifs[factor], rng)
    return codes


def _plant(codes: np.ndarray, centre: int, motif: Motif, rng: np.random.Generator) -> None:
    """Draw a site from a motif, and put it on either strand."""
    site = rng.multinomial(1, motif.probabilities).argmax(1)
    start = centre - len(site) // 2
    codes[start : start + len(site)] = site if rng.random() < 0.5 else T - site[::-1]
