"""PLINK 1 binary genotypes: .bed, .bim and .fam."""

from pathlib import Path

import numpy as np
import pandas as pd

from cisweave.core.errors import InputError
from cisweave.core.intervals import region_table
from cisweave.core.panel import Panel
from cisweave.io.columns import NUMBER, TEXT, Columns
from cisweave.io.files import lines, reading

SNP_MAJOR = b"\x6c\x1b\x01"
_BIM = {"CHR": TEXT, "SNP": TEXT, "CM": NUMBER, "BP": NUMBER, "A1": TEXT, "A2": TEXT}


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
    snps = Columns(path, list(_BIM)).read(_BIM).fillna(".").astype({"BP": np.int64})
    for column in ("CM", "BP"):
        for line, value in snps[column][snps.groupby("CHR")[column].diff() < 0].items():
            problem = f"{column} falls to {value}"
            raise InputError(problem, "Sort the panel by position, with `plink --make-bed`", path, line)
    return snps


def last_snps(snps: pd.DataFrame) -> pd.DataFrame:
    """Give the last SNP of each chromosome of a .bim as a region, which tells whether all fit a genome."""
    last = snps.drop_duplicates("CHR", keep="last")
    return region_table(last["CHR"], last["BP"] - 1, last["BP"])
