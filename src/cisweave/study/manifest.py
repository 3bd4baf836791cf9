"""Lists every input file of a study by its absolute address."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any

from cisweave.core.errors import InputError, Problems
from cisweave.core.names import file_stem
from cisweave.core.panel import chromosome_prefix
from cisweave.io.annotations import ANNOTATIONS, FREQUENCIES
from cisweave.io.ld_scores import COUNTS, SCORES
from cisweave.io.tables import require_unique
from cisweave.study.addresses import parent, resolve
from cisweave.study.model import Heritability, Study
from cisweave.study.sheets import READERS

_FEW = 3  # files of each kind that get a first look


def list_inputs(study: Study, sheets: Mapping[str, tuple[str, Path]]) -> dict[str, list[dict[str, Any]]]:
    """Give each sheet's rows that have a file, with a stem for file names, and where the row stands.

    `sheets` gives each sheet's address and a local copy, under its parameter's name.
    """
    problems, rows = Problems(), {name: [] for name in READERS}  # type: ignore[var-annotated]
    for name, (address, copy) in sheets.items():
        with problems.noted(copy):
            rows[name] = _rows(name, address, copy, study)
    for error in problems:
        error.path = next(address for address, copy in sheets.values() if copy == error.path)
    problems.report()
    return rows


def _rows(parameter: str, address: str, copy: Path, study: Study) -> list[dict[str, Any]]:
    sheet = READERS[parameter](copy, study)
    if sheet.empty:
        raise InputError("has no row below its header", "Give it at least one", copy)
    for column in sheet.columns.intersection(["address", "gpc"]):
        sheet[column] = [file and resolve(file, parent(address)) for file in sheet[column]]
        if parameter in {"atac.samples", "methylomes.cells", "lineage.bulk"}:
            require_unique(sheet[column][sheet[column] != ""], copy, "file")
    return [
        row | {"stem": file_stem(row["name"]), "source": f"{address}, line {line}"}
        for line, row in sheet.to_dict("index").items()
        if row["address"]
    ]


def list_references(ldsc: Heritability) -> dict[str, list[dict[str, Any]]]:
    """Give the `files` behind each prefix, chromosome by chromosome, and the `extras` that are used where they exist.

    `name` is the prefix without its folder.
    """
    prefixes: dict[str, tuple[Sequence[str | None], Sequence[str], Sequence[str]]] = {
        "panel": ([ldsc.panel], [".bed", ".bim", ".fam"], []),
        "weights": ([ldsc.weights], [SCORES], []),
        "snps": ([ldsc.snps], [""], []),
        "frequencies": ([ldsc.frequencies], [], FREQUENCIES),
        "baseline": ([ldsc.baseline], [SCORES, COUNTS], [ANNOTATIONS]),
        "annotations": (ldsc.annotations, [SCORES, COUNTS], [ANNOTATIONS]),
    }
    references: dict[str, list[dict[str, Any]]] = {kind: [] for kind in prefixes}
    for kind, (given, needed, extras) in prefixes.items():
        for prefix, chromosome in product(filter(None, given if ldsc.traits else []), sorted(set(ldsc.chromosomes))):
            name = prefix.rpartition("/")[2]
            stem = prefix if kind == "snps" and "@" not in name else chromosome_prefix(prefix, chromosome)
            files = {"files": [stem + suffix for suffix in needed], "extras": [stem + suffix for suffix in extras]}
            references[kind].append({"name": name, "chromosome": chromosome, **files})
    return references


def required_files(references: Mapping[str, list[Any]]) -> list[dict[str, str]]:
    """List the references' files that must exist. Where there are only extras, `otherwise` may stand in."""
    return [
        file | {"source": f"heritability.{kind}, for chromosome {each['chromosome']}"}
        for kind, chromosomes in references.items()
        for each in chromosomes
        for file in [{"address": address} for address in each["files"]]
        or [dict(zip(["address", "otherwise"], each["extras"], strict=True))]
    ]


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
        ("markers", study.cells.markers),
        ("gmt", study.topics.gene_sets),
        ("barcodes", study.atac.samples and study.atac.cells),
        ("classes", study.lineage.classes),
        ("newick", study.lineage.tree),
        ("factors", study.motifs.factors),
        *(("motifs", address) for address in [study.motifs.file, *study.selex.motifs]),
        ("calls", study.selex.calls),
        ("sequences", study.motifs.sequences),
        ("background", study.motifs.background),
        *(("bed", address) for address in study.heritability.adult_peaks[:1] + study.heritability.fetal_peaks[:1]),
        *(("baseline_bed", address) for address in study.heritability.baseline_regions[:_FEW]),
        ("chain", study.heritability.chain),
        *(("bim", each["files"][1]) for each in references["panel"][:1]),
        *(
            ("scores", each["files"][0])
            for kind in ("weights", "baseline", "annotations")
            for each in references[kind][:1]
        ),
    ]
    alike = defaultdict(list)
    for sheet, listed in rows.items():
        for row in listed:
            alike[sheet, row["kind"], row.get("nome")].append(row)
    return [{"kind": kind, "address": address} for kind, address in singles if address] + [
        listed[row]
        for listed in alike.values()
        for row in sorted({step * (len(listed) - 1) // (_FEW - 1) for step in range(_FEW)})
    ]
