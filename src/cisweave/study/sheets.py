"""Checks a study's sheets. Each gives its rows' `name`, their file's `address` and `kind`, and what tasks need."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from cisweave.core.errors import InputError, examples
from cisweave.core.labels import MEASURES, numbers_in
from cisweave.io.gwas_headers import parse_choices
from cisweave.io.lineage_sheets import read_bulk
from cisweave.io.tables import read_sheet, require_unique
from cisweave.study.model import Study

_ANSWERS = dict.fromkeys(["true", "yes", "1"], True) | dict.fromkeys(["false", "no", "0"], False)


def _samples(path: Path, _: Study) -> pd.DataFrame:
    sheet = _with(read_sheet(path, ["sample"]), "fragments", "bam", "barcode")
    is_cell = sheet["barcode"] != ""
    for line in sheet.index[(sheet["fragments"] == "") == (sheet["bam"] == "")]:
        raise InputError("the row needs one file", "Fill in either the column fragments or the column bam", path, line)
    for line in sheet.index[is_cell & ((sheet["bam"] == "") | sheet["sample"].isin(sheet["sample"][~is_cell]))]:
        remedy = "Give a sample either one file, or a BAM file and a barcode for each cell"
        raise InputError(
            f"the barcode {sheet['barcode'][line]!r} is not of a sample of single cells", remedy, path, line
        )
    for line, name in sheet["sample"][~is_cell & sheet["sample"].duplicated()].items():
        remedy = "List it once or, with a BAM file for each cell, name the cells in the column barcode"
        raise InputError(f"the sample {name!r} stands twice", remedy, path, line)
    require_unique((sheet["sample"] + ":" + sheet["barcode"])[is_cell], path, "cell")
    return _either(sheet, "sample", "fragments", "bam").assign(barcode=sheet["barcode"])


def _methylomes(path: Path, study: Study) -> pd.DataFrame:
    given, has_counts = read_sheet(path, ["cell"], key="cell"), bool(study.methylomes.counts)
    _check_own_columns(given, study)
    sheet = _with(given, "allc", "bismark", "gpc", "nome")
    rows = _either(sheet, "cell", "allc", "bismark").assign(gpc=sheet["gpc"], nome=_treated(sheet, study))
    if has_counts and (rows["address"] == "").all():
        return rows
    if not (study.genome.fasta or study.genome.chrom_sizes):
        raise InputError("its files need the genome's sizes", "Give genome.fasta or genome.chrom_sizes", line=1)
    for line in sheet.index[(sheet["allc"] == "") == (sheet["bismark"] == "")]:
        remedy = "Fill in either the column allc or the column bismark" + ", for every cell or for none" * has_counts
        raise InputError("the row needs one file", remedy, line=line)
    is_nome = rows["nome"] & (rows["kind"] == "bismark")
    for line, file in sheet["gpc"][(sheet["gpc"] != "") & ~is_nome].items():
        remedy = "Give it beside a file in the column bismark, and set methylomes.nome to true"
        raise InputError(f"the GpC file {file!r} is not of a NOMe cell with Bismark's calls", remedy, line=line)
    for line, file in sheet["bismark"][is_nome & (sheet["gpc"] == "") & (not study.genome.fasta)].items():
        remedy = "Give the cell's GpC file in the column gpc, or genome.fasta, or set methylomes.nome to false"
        raise InputError(f"{file!r} has no upstream base, so GpC cannot be told", remedy, line=line)
    return rows


def _check_own_columns(sheet: pd.DataFrame, study: Study) -> None:
    """Check the columns that clustering will read. Counts that exist already may bring their own."""
    for measure in MEASURES:
        numbers_in(sheet, measure)
    named = [("cells.labels", study.cells.labels), ("lineage.replicate", study.lineage.replicate)]
    named += [("cells.batch", column) for column in study.cells.batch_columns]
    for parameter, column in [] if study.methylomes.counts else named:
        if column and (column.lower() not in sheet or (sheet[column.lower()] == "").all()):
            problem = f"{parameter} is {column!r}, but no such column ({examples(sheet.columns, 8)}) is filled in"
            raise InputError(problem, "Name one of the sheet's columns", line=1)


def _treated(sheet: pd.DataFrame, study: Study) -> pd.Series:
    is_treated = sheet["nome"].str.lower().map(_ANSWERS | {"": study.methylomes.nome})
    for line, answer in sheet["nome"][is_treated.isna()].items():
        raise InputError(f"nome is {answer!r}", "Write true or false", line=line)
    for line in sheet.index[is_treated.astype(bool) & (not study.methylomes.nome)]:
        raise InputError("the cell had NOMe treatment, but the study has none", "Set methylomes.nome", line=line)
    return is_treated.astype(bool)


def _bulk(path: Path, _: Study) -> pd.DataFrame:
    sheet = read_bulk(path)
    return pd.DataFrame({"name": sheet["sample"], "address": sheet["allc"], "kind": "allc", "nome": False})


def _region_sets(path: Path, _: Study) -> pd.DataFrame:
    sheet = read_sheet(path, ["name", "regions"], key="name")
    return pd.DataFrame({"name": sheet["name"], "address": sheet["regions"], "kind": "bed"})


def _traits(path: Path, _: Study) -> pd.DataFrame:
    sheet = _with(read_sheet(path, ["trait", "sumstats"], key="trait"), "n", "columns")
    sizes = pd.Series([_sample_size(text, path, line) for line, text in sheet["n"].items()], sheet.index, object)
    for line, text in sheet["columns"].items():
        try:
            parse_choices(text)
        except InputError as error:
            raise InputError(error.problem, error.remedy, path, line) from None
    rows = pd.DataFrame({"name": sheet["trait"], "address": sheet["sumstats"], "kind": "sumstats"})
    return rows.assign(n=sizes, columns=sheet["columns"])


def _sample_size(text: str, path: Path, line: int) -> float | None:
    may_be_thousands = re.fullmatch(r"\d{1,3}\.\d{3}", text)
    if text and (may_be_thousands or not 10 <= pd.to_numeric(text, errors="coerce") < 1e10):
        raise InputError(f"the sample size {text!r} is not a number of people", "Write it as in 150064", path, line)
    return float(text) if text else None


def _with(sheet: pd.DataFrame, *columns: str) -> pd.DataFrame:
    return sheet.assign(**{name: "" for name in columns if name not in sheet})


def _either(sheet: pd.DataFrame, key: str, one: str, other: str) -> pd.DataFrame:
    """Take each row's file from whichever of two columns has it, which tells its kind."""
    kinds = np.where(sheet[other] == "", one, other)
    return pd.DataFrame({"name": sheet[key], "address": sheet[one] + sheet[other], "kind": kinds})


#: The reader of each sheet, under its parameter's name.
READERS = {
    "atac.samples": _samples,
    "methylomes.cells": _methylomes,
    "lineage.bulk": _bulk,
    "region_sets": _region_sets,
    "heritability.traits": _traits,
}
