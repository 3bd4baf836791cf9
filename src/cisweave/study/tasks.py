"""What each task is keyed on besides its files: its own options, and a digest of its tool's sources."""

import ast
import functools
import hashlib
import json
from pathlib import Path
from typing import Any

from cisweave.cells.options import EmbeddingOptions
from cisweave.core.graph import GraphOptions
from cisweave.core.options import Options
from cisweave.heritability.options import MungeOptions, WindowOptions
from cisweave.lineage.options import DmrOptions
from cisweave.matrix.options import FragmentOptions, MethylomeOptions
from cisweave.motifs.options import EnrichmentOptions, JasparOptions, ScanOptions
from cisweave.selex.options import AccessibilityOptions, RankingOptions
from cisweave.study.model import Study
from cisweave.topics.options import SamplerOptions, SelectionOptions

PACKAGE = Path(__file__).parents[1]


def task_options(study: Study) -> dict[str, str]:
    """Give, as canonical JSON, just the options that each command takes, so that no other change reruns it."""
    seed, build = {"seed": study.seed}, {"build": study.genome.build}
    dmrs = _of(study.lineage, DmrOptions) | build | {"allow_untested": True}
    options = {
        "study regions": build,
        "matrix atac": _of(study.atac, FragmentOptions),
        "matrix allc": _of(study.methylomes, MethylomeOptions),
        "topics fit": _of(study.topics, SamplerOptions) | seed,
        "topics select": _of(study.topics, SelectionOptions, GraphOptions) | seed | build,
        "cells cluster": _of(study.cells, EmbeddingOptions, GraphOptions) | seed,
        "groups pool": {"nome": study.methylomes.nome},
        "lineage dmr": dmrs,
        "lineage specific": dmrs,
        "motifs enrich": _of(study.motifs, JasparOptions, EnrichmentOptions) | seed,
        "selex measure": _of(study.selex, ScanOptions, AccessibilityOptions),
        "selex rank": _of(study.selex, RankingOptions),
        "heritability munge": _of(study.heritability, MungeOptions),
        "heritability ldscore": _of(study.heritability, WindowOptions),
        "heritability regress": {"chromosomes": sorted(set(study.heritability.chromosomes))},
    }
    return {command: json.dumps(values, sort_keys=True) for command, values in options.items()}


def source_digests(package: Path = PACKAGE) -> dict[str, str]:
    """Give each tool a digest of every module that it can import. Nextflow itself sees only `bin/`."""
    imports = functools.cache(functools.partial(_imports, package=package))
    digests = {}
    for tool in (path.stem for path in (package / "cli").glob("*.py") if path.stem != "__init__"):
        sources, waiting = set(), [package / "cli" / f"{tool}.py"]
        while waiting:
            if (source := waiting.pop()) not in sources:
                sources.add(source)
                waiting += imports(source)
        digests[tool] = hashlib.sha256(b"\0".join(path.read_bytes() for path in sorted(sources))).hexdigest()[:16]
    return digests


def _imports(source: Path, package: Path) -> list[Path]:
    """Find the package's files that a file imports, within functions too."""
    found = [source.with_name("__init__.py")]
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.ImportFrom) and (parts := (node.module or "").split("."))[0] == "cisweave":
            module = package.joinpath(*parts[1:])
            found += [
                module.with_suffix(".py"),
                module / "__init__.py",
                *(module / f"{each.name}.py" for each in node.names),
            ]
    return [path for path in found if path.is_file()]


def _of(section: Options, *groups: type[Options]) -> dict[str, Any]:
    return section.model_dump(include={name for group in groups for name in group.model_fields})
