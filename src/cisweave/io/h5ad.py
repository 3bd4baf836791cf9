"""AnnData files, stamped with what made them."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import anndata
import pandas as pd

from cisweave import __version__
from cisweave.core.errors import InputError
from cisweave.core.options import Options
from cisweave.io.files import writing

FORMAT_VERSION = 1


def read_h5ad(path: Path) -> anndata.AnnData:
    """Read a file that cisweave or any other program wrote."""
    try:
        data = anndata.read_h5ad(path)
    except (OSError, KeyError, TypeError) as error:
        raise InputError(f"cannot be read as h5ad ({error})", "Give a whole AnnData file", path) from None
    require_known_format(data.uns, path)
    return data


def require_known_format(uns: Mapping[str, Any], path: Path) -> None:
    """Refuse a file that a later cisweave wrote."""
    if (version := uns.get("cisweave", {}).get("format_version", 0)) > FORMAT_VERSION:
        raise InputError(f"has the newer format {version}", "Upgrade cisweave", path)


def read_model(path: Path, needed: str = "topic_scores") -> anndata.AnnData:
    """Read a topic model that has been through the step that writes some field."""
    model = read_h5ad(path)
    step = {"topic_counts": "fit", "topic_scores": "select", "cluster": "cluster"}[needed]
    if "topics" not in model.uns or needed not in {*model.varm, *model.obs}:
        raise InputError(f"is no topic model with {needed}", f"Give what `cisweave topics {step}` wrote", path)
    return model


def write_h5ad(data: anndata.AnnData, path: Path, *options: Options, seed: int | None = None) -> None:
    """Write a file, with these options and this seed."""
    record(data, *options, seed=seed)
    with writing(path) as temporary:
        data.write_h5ad(temporary)


def record(data: anndata.AnnData, *options: Options, seed: int | None = None) -> None:
    """Add options and a seed to those that earlier steps recorded."""
    stamp = dict(data.uns.get("cisweave", {}))
    parameters = json.loads(stamp.get("parameters", "{}"))
    for group in options:
        parameters |= group.model_dump()
    stamp |= {"format_version": FORMAT_VERSION, "version": __version__, "parameters": json.dumps(parameters)}
    data.uns["cisweave"] = stamp if seed is None else stamp | {"seed": seed}


def cell_table(data: anndata.AnnData) -> pd.DataFrame:
    """Give what is known of each cell, with its id as the first column."""
    return data.obs.rename_axis("cell").reset_index()
