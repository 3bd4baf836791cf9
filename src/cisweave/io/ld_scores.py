"""LD scores in ldsc's files (.l2.ldscore.gz, .l2.M and .l2.M_5_50), and lists of SNPs."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from cisweave.core.errors import InputError, examples
from cisweave.core.panel import LdScores, chromosome_prefix
from cisweave.io.columns import NUMBER, TEXT, Columns, finite, numbers
from cisweave.io.files import lines, write_text
from cisweave.io.large_tables import write_columns

SCORES, COUNTS = ".l2.ldscore.gz", ".l2.M_5_50"
_PLACE = {"CHR": TEXT, "SNP": TEXT, "BP": NUMBER}


def read_ld_scores(prefix: str, chromosomes: Sequence[int], *, counted: bool = True) -> LdScores:
    """Read a prefix's chromosomes. Unless `counted`, as for weights, no .M_5_50 file is needed."""
    tables, common = [], 0.0
    for stem in (chromosome_prefix(prefix, chromosome) for chromosome in chromosomes):
        tables.append(read_scores(Path(stem + SCORES)))
        if list(tables[-1]) != list(tables[0]):
            problem = f"its columns ({examples(tables[-1].columns[3:])}) differ from the first chromosome's"
            raise InputError(problem, "Compute every chromosome with the same annotations", Path(stem + SCORES))
        if counted:
            common = common + _counts(Path(stem + COUNTS), tables[-1].shape[1] - len(_PLACE))
    scores = pd.concat(tables, ignore_index=True)
    snps = pd.DataFrame({name: scores.pop(name) for name in _PLACE})
    return LdScores(snps, scores, pd.Series(common, scores.columns))


def read_scores(path: Path) -> pd.DataFrame:
    """Read one .l2.ldscore.gz. Columns lose their suffix L2, so a file's only one may be left with the name ""."""
    table = Columns(path)
    scores = table.read(_PLACE | dict.fromkeys(_score_columns(table), NUMBER))
    if scores.empty:
        raise InputError("has no SNP", "Compute it again, or leave its chromosome out", path)
    return scores.set_axis([name.removesuffix("L2") for name in scores], axis=1)


def annotation_names(path: Path) -> list[str]:
    """Give the annotations of an .l2.ldscore.gz, as `read_scores` names them."""
    return [name.removesuffix("L2") for name in _score_columns(Columns(path))]


def read_snp_list(path: Path) -> pd.DataFrame:
    """Read a plain list of ids, or a table with a SNP column, with whichever of CHR, BP, A1 and A2 it has."""
    if "SNP" not in (table := Columns(path)).names:
        table = Columns(path, ["SNP"])
    types = _PLACE | {"A1": TEXT, "A2": TEXT}
    return pd.concat(table.pieces({name: kind for name, kind in types.items() if name in table.names}))


def write_ld_scores(result: LdScores, prefix: str) -> None:
    """Write scores to three decimals, as ldsc does."""
    names = [f"{name}L2" for name in result.scores] if result.scores.shape[1] > 1 else ["L2"]
    scores = pd.DataFrame(np.round(result.scores.to_numpy(float), 3) + 0.0, columns=names)
    write_columns([result.snps.reset_index(drop=True).join(scores)], Path(prefix + SCORES))
    for suffix, counts in ((COUNTS, result.common), (".l2.M", result.total)):
        if counts is not None:
            write_text("\t".join(f"{count:.15g}" for count in counts) + "\n", Path(prefix + suffix))


def _score_columns(table: Columns) -> list[str]:
    names = [name for name in table.names if name not in {*_PLACE, "CM", "MAF"}]  # old files have the last two
    if not (names and _PLACE.keys() <= set(table.names)) or len(set(names)) < len(names):
        problem = f"has the columns {examples(table.names, 5)}"
        raise InputError(problem, "Give LD scores: CHR, SNP, BP and one column for each annotation", table.path, 1)
    return names


def _counts(path: Path, annotations: int) -> np.ndarray:
    fields = [field for _, line in lines(path) for field in line.split()]
    if len(fields) != annotations:
        problem = f"has {len(fields)} counts for {annotations} annotations"
        raise InputError(problem, "Use the file that was written with these LD scores", path, 1)
    return finite(numbers(pd.Series(fields, [1] * len(fields), name="a count"), path), path).to_numpy()
