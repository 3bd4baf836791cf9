"""DNA as arrays of codes, and motifs."""

import re
from typing import NamedTuple

import numpy as np

A, C, G, T, N = range(5)

_CODES = bytes(
    "ACGT".index(letter) if letter in "ACGT" else N for letter in bytes(range(256)).upper().decode("latin-1")
)


class Motif(NamedTuple):
    """A matrix of columns x ACGT probabilities, estimated from a number of sites."""

    id: str
    name: str
    probabilities: np.ndarray
    sites: float


def factors_of(name: str) -> list[str]:
    """Give the factors behind a motif's name, such as `FOS::JUN(var.2)` or methyl-SELEX's `ETV1_methyl`."""
    return [re.sub(r"\s*\(var\.\d+\)|_methyl$", "", factor) for factor in name.split("::")]


def encode(letters: bytes) -> np.ndarray:
    """Give A, C, G and T in either case the codes 0 to 3, and every other letter N."""
    return np.frombuffer(letters.translate(_CODES), np.uint8)


def decode(codes: np.ndarray) -> bytes:
    """Give the capital letters of some codes."""
    return np.frombuffer(b"ACGTN", np.uint8)[codes].tobytes()


def is_cpg(codes: np.ndarray) -> np.ndarray:
    """Mark the first base of each CG, along the last axis, which comes out shorter by one."""
    return (codes[..., :-1] == C) & (codes[..., 1:] == G)
