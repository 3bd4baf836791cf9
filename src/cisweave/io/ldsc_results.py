"""Results in ldsc's own layouts, and the table of the SNPs that annotations share."""

from pathlib import Path

import pandas as pd

from cisweave.core.errors import InputError
from cisweave.core.panel import BASE
from cisweave.io.columns import NUMBER, Columns
from cisweave.io.files import write_text
from cisweave.io.large_tables import write_columns

_COEFFICIENT = {"coefficient": "Coefficient", "coefficient_se": "Coefficient_std_error"}
_CATEGORIES = {
    "snp_share": "Prop._SNPs",
    "h2_share": "Prop._h2",
    "h2_share_se": "Prop._h2_std_error",
    "enrichment": "Enrichment",
    "enrichment_se": "Enrichment_std_error",
    "enrichment_pvalue": "Enrichment_p",
    **_COEFFICIENT,
    "z": "Coefficient_z-score",
}


def write_categories(model: pd.DataFrame, path: Path) -> None:
    """Write a model's annotations as the .results of `--h2 --overlap-annot --print-coefficients`."""
    _write(model.rename("{}L2_0".format), "Category", _CATEGORIES, path)


def write_cell_types(tests: pd.DataFrame, path: Path) -> None:
    """Write the tests that have a result, as the .cell_type_results.txt of `--h2-cts`."""
    _write(tests.dropna(subset="pvalue"), "Name", _COEFFICIENT | {"pvalue": "Coefficient_P_value"}, path)


def write_shared(shared: pd.DataFrame, path: Path) -> None:
    """Write a square table, whose rows are in the order of its columns."""
    write_columns([shared], path)


def read_shared(path: Path) -> pd.DataFrame:
    """Read that table."""
    table = Columns(path)
    shared = table.read(dict.fromkeys(table.names, NUMBER))
    if len(shared) != len(table.names) or BASE not in shared:
        raise InputError("is no square table with a base annotation", "Make it with `heritability overlaps`", path)
    return shared.set_axis(table.names)


def _write(table: pd.DataFrame, label: str, headers: dict[str, str], path: Path) -> None:
    shown = table[list(headers)].rename(columns=headers)
    write_text(shown.to_csv(sep="\t", index_label=label, na_rep="NA", float_format="%.12g", lineterminator="\n"), path)
