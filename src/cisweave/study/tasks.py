"""The options that each task gets."""

import json
from typing import Any

from cisweave.cells.options import EmbeddingOptions
from cisweave.core.options import GraphOptions, Options
from cisweave.heritability.options import MungeOptions, WindowOptions
from cisweave.lineage.options import DmrOptions
from cisweave.matrix.options import FragmentOptions, MethylomeOptions
from cisweave.motifs.options import EnrichmentOptions, JasparOptions, ScanOptions
from cisweave.selex.options import AccessibilityOptions, RankingOptions
from cisweave.study.model import Study
from cisweave.topics.options import SamplerOptions, SelectionOptions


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


def _of(section: Options, *groups: type[Options]) -> dict[str, Any]:
    return section.model_dump(include={name for group in groups for name in group.model_fields})
