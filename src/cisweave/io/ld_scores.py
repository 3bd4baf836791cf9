"""LD scores in ldsc's files: .l2.ldscore.gz, .l2.M and .l2.M_5_50."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from cisweave.core.errors import InputError, examples
from cisweave.core.panel import LdScores, chromosome_prefix
from cisweave.io.files import lines, write_text
from cisweave.io.large_tables import numbers, read_columns, write_columns

SCORES, COMMON = ".l2.ldscore.gz", ".l2.M_5_50"
_PLACE = ["CHR", "SNP", "BP"]


def read_ld_scores(prefix: str, chromosomes: Sequence[int], *, counted: bool = True) -> LdScores:
    """Read a prefix's chromosomes. Unless `counted`, as for weights, no .M_5_50 file is needed.

    Columns lose their suffix L2, so a file's only column may be left with the name "".
    """
    tables, common = [], 0.0
    for stem in (chromosome_prefix(prefix, chromosome) for chromosome in chromosomes):
        tables.append(read_scores(Path(stem + SCORES)))
        if list(tables[-1]) != list(tables[0]):
            problem = f"its columns ({examples(tables[-1].columns[3:])}) differ from the first chromosome's"
            raise InputError(problem, "Compute every chromosome with the same annotations", Path(stem + SCORES))
        if counted:
            common = common + _counts(Path(stem + COMMON), tables[-1].shape[1] - len(_PLACE))
    table = pd.concat(tables, ignore_index=True).drop_duplicates("SNP", ignore_index=True)
    scores = table.drop(columns=_PLACE).rename(columns=lambda name: name.removesuffix("L2"))
    return LdScores(table[_PLACE], scores, pd.Series(common, scores.columns))


def read_scores(path: Path) -> pd.DataFrame:
    """Read one .l2.ldscore.gz, less the CM and MAF columns of old ones."""
    table = read_columns(path, dtype={"SNP": str}).drop(columns=["CM", "MAF"], errors="ignore")
    if list(table)[:3] != _PLACE or table.shape[1] == 3:
        problem = f"has the columns {examples(table.columns, 5)}"
        raise InputError(problem, "Give LD scores: CHR, SNP, BP and a column for each annotation", path, 1)
    for column in ["BP", *table.columns[3:]]:
        table[column] = numbers(table[column], path)
    return table


def read_snp_list(path: Path) -> pd.Series:
    """Read SNP ids: a plain list, or any table with a SNP column."""
    has_header = "SNP" in next(lines(path), (0, ""))[1].split()
    return read_columns(path, names=None if has_header else ["SNP"], usecols=["SNP"], dtype=str)["SNP"]


def write_ld_scores(result: LdScores, prefix: str) -> None:
    """Write scores to three decimals, as ldsc does."""
    names = [f"{name}L2" for name in result.scores] if result.scores.shape[1] > 1 else ["L2"]
    scores = pd.DataFrame(np.round(result.scores.to_numpy(float), 3) + 0.0, columns=names)
    write_columns([result.snps.reset_index(drop=True).join(scores)], Path(prefix + SCORES))
    for suffix, counts in ((COMMON, result.common), (".l2.M", result.total)):
        if counts is not None:
            write_text("\t".join(f"{count:.15g}" for count in counts) + "\n", Path(prefix + suffix))


def _counts(path: Path, annotations: int) -> np.ndarray:
    fields = [field for _, line in lines(path) for field in line.split()]
    if len(fields) != annotations:
        problem = f"has {len(fields)} counts for {annotations} annotations"
        raise InputError(problem, "Use the file that was written with these LD scores", path, 1)
    return numbers(pd.Series(fields, [1] * len(fields), name="a count"), path).to_numpy(float)
