"""PLINK 1 binary genotypes: .bed, .bim and .fam."""

from pathlib import Path

import numpy as np
import pandas as pd

from cisweave.core.errors import InputError
from cisweave.core.panel import Panel
from cisweave.io.files import lines, reading
from cisweave.io.large_tables import numbers, read_columns

SNP_MAJOR = b"\x6c\x1b\x01"


def read_plink(prefix: str) -> Panel:
    """Read the three files of a prefix."""
    snps, bed = read_bim(Path(f"{prefix}.bim")), Path(f"{prefix}.bed")
    if (people := sum(1 for _ in lines(Path(f"{prefix}.fam")))) < 3:
        raise InputError(f"lists {people} people", "LD needs a panel of hundreds", Path(f"{prefix}.fam"))
    with reading(bed) as stream:
        magic, genotypes = stream.read(3), np.frombuffer(stream.read(), np.uint8)
    if magic != SNP_MAJOR:
        raise InputError(f"begins with {magic!r}", "Give a SNP-major .bed, as `plink --make-bed` writes", bed)
    if len(genotypes) != (expected := len(snps) * -(-people // 4)):
        problem = f"has {len(genotypes)} bytes of genotypes, but {len(snps)} SNPs of {people} people need {expected}"
        raise InputError(problem, "Use the .bed, .bim and .fam that belong together", bed)
    return Panel(snps, genotypes.reshape(len(snps), -1), people)


def read_bim(path: Path) -> pd.DataFrame:
    """Read SNPs, indexed by line number. They must ascend along each chromosome."""
    snps = read_columns(path, names=["CHR", "SNP", "CM", "BP", "A1", "A2"], dtype={"CHR": str, "SNP": str})
    for column in ("CM", "BP"):
        snps[column] = numbers(snps[column], path)
        for line, value in snps[column][snps.groupby("CHR")[column].diff() < 0].items():
            problem = f"{column} falls to {value}"
            raise InputError(problem, "Sort the panel by position, with `plink --make-bed`", path, line)
    return snps
