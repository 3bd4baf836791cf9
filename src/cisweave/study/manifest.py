"""Reads a study's sheets, and lists every input file by its absolute address."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from cisweave.core.errors import InputError, Problems, examples
from cisweave.core.names import file_stem
from cisweave.core.panel import chromosome_prefix
from cisweave.io.ld_scores import COMMON, SCORES
from cisweave.io.tables import read_sheet, require_unique
from cisweave.study.addresses import parent, resolve
from cisweave.study.model import Heritability, Study

_FEW = 3  # files of each kind that get a first look

# Each sheet's column of names, and its column of files.
_SHEETS = {
    "atac.samples": ("sample", "fragments"),
    "methylomes.cells": ("cell", "allc"),
    "region_sets": ("name", "regions"),
    "heritability.traits": ("trait", "sumstats"),
}


def list_inputs(study: Study, sheets: Mapping[str, tuple[str, Path]]) -> dict[str, list[dict[str, Any]]]:
    """Give the rows of each sheet: name, a stem for file names, address, and where the row stands.

    `sheets` gives each sheet's address and a local copy, under its parameter's name.
    """
    problems, rows = Problems(), {name: [] for name in _SHEETS}  # type: ignore[var-annotated]
    for name, (address, copy) in sheets.items():
        with problems.noted():
            rows[name] = _rows(name, address, copy, study)
    for error in problems:
        error.path = next(address for address, copy in sheets.values() if copy == error.path)
    problems.report()
    return rows


def _rows(parameter: str, address: str, copy: Path, study: Study) -> list[dict[str, Any]]:
    key, files = _SHEETS[parameter]
    sheet = _samples(copy) if key == "sample" else read_sheet(copy, [key, files], key=key)
    if sheet.empty:
        raise InputError("has no row below its header", f"List at least one {key}", copy)
    sheet[files] = [resolve(file, parent(address)) for file in sheet[files]]
    if key in {"sample", "cell"}:
        require_unique(sheet[files], copy, "file")
    if key == "cell" and study.cells.labels:
        _require_labels(sheet, study.cells.labels, copy)
    return [
        {
            "name": row[key],
            "stem": file_stem(row[key]),
            "address": row[files],
            "source": f"{address}, line {line}",
            "n": _sample_size(row.get("n", ""), copy, line) if key == "trait" else None,
        }
        | ({"kind": "bam" if row["bam"] else "fragments", "barcode": row["barcode"]} if key == "sample" else {})
        for line, row in sheet.to_dict("index").items()
    ]


def _samples(path: Path) -> pd.DataFrame:
    """Read the ATAC sheet, and put each row's file under `fragments`, whichever kind it is."""
    sheet = read_sheet(path, ["sample"])
    sheet = sheet.assign(**{name: "" for name in ("fragments", "bam", "barcode") if name not in sheet})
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
    return sheet.assign(fragments=sheet["fragments"] + sheet["bam"])


def _require_labels(sheet: pd.DataFrame, column: str, path: Path) -> None:
    if column.lower() not in sheet or (sheet[column.lower()] == "").all():
        problem = f"cells.labels is {column!r}, but no such column ({examples(sheet.columns, 8)}) is filled in"
        raise InputError(problem, "Name the column that holds the cell types", path, 1)


def _sample_size(text: str, path: Path, line: int) -> float | None:
    may_be_thousands = re.fullmatch(r"\d{1,3}\.\d{3}", text)
    if text and (may_be_thousands or not 10 <= pd.to_numeric(text, errors="coerce") < 1e10):
        raise InputError(f"the sample size {text!r} is not a number of people", "Write it as in 150064", path, line)
    return float(text) if text else None


def list_references(ldsc: Heritability) -> dict[str, list[dict[str, Any]]]:
    """Give the files behind each prefix, chromosome by chromosome. `name` is the prefix without its folder."""
    prefixes: dict[str, tuple[Sequence[str | None], list[str]]] = {
        "panel": ([ldsc.panel], [".bed", ".bim", ".fam"]),
        "weights": ([ldsc.weights], [SCORES]),
        "baseline": ([ldsc.baseline], [SCORES, COMMON]),
        "annotations": (ldsc.annotations, [SCORES, COMMON]),
    }
    return {
        kind: [
            {
                "name": prefix.rpartition("/")[2],
                "chromosome": chromosome,
                "files": [chromosome_prefix(prefix, chromosome) + suffix for suffix in suffixes],
            }
            for prefix in given
            if prefix and ldsc.traits
            for chromosome in sorted(set(ldsc.chromosomes))
        ]
        for kind, (given, suffixes) in prefixes.items()
    }


def choose_files(
    study: Study, rows: Mapping[str, list[Any]], references: Mapping[str, list[Any]]
) -> list[dict[str, Any]]:
    """List the files to look at, each with its `kind`: a few rows of each sheet, and one chromosome's references."""
    singles = [
        ("regions", study.atac.regions),
        ("genes", study.genome.genes),
        ("tss", study.genome.tss),
        ("blacklist", study.genome.blacklist),
        ("bed", study.methylomes.topic_regions),
        ("markers", study.topics.markers),
        ("gmt", study.topics.gene_sets),
        ("barcodes", study.atac.samples and study.atac.cells),
        ("meme", study.motifs.file),
        ("meme", study.selex.motifs),
        ("calls", study.selex.calls),
        ("sequences", study.motifs.sequences),
        ("background", study.motifs.background),
        *(("bed", address) for address in study.heritability.baseline_regions[:_FEW]),
        *(("bim", each["files"][1]) for each in references["panel"][:1]),
        *(
            ("scores", each["files"][0])
            for kind in ("weights", "baseline", "annotations")
            for each in references[kind][:1]
        ),
    ]
    kinds = {
        "atac.samples": "fragments",
        "methylomes.cells": "allc",
        "region_sets": "bed",
        "heritability.traits": "sumstats",
    }
    return [{"kind": kind, "address": address} for kind, address in singles if address] + [
        {"kind": kinds[sheet], **listed[row]}
        for sheet, listed in rows.items()
        for row in sorted({step * (len(listed) - 1) // (_FEW - 1) for step in range(_FEW)} if listed else [])
    ]
