"""The options that each task gets."""

import json
from typing import Any

from cisweave.cells.options import BranchOptions, TypeOptions
from cisweave.core.options import GraphOptions, Options
from cisweave.groups.options import ConsensusOptions, GmcyOptions, LevelOptions, PeakOptions, TrackOptions
from cisweave.heritability.options import ModelOptions, MungeOptions, SetOptions, WindowOptions
from cisweave.lineage.options import CallOptions, GroupOptions, SiteOptions, TreeOptions
from cisweave.matrix.options import BinOptions, FragmentOptions, ImportOptions, MethylomeOptions, VmrOptions
from cisweave.motifs.options import (
    CentreOptions,
    EnrichmentOptions,
    JasparOptions,
    RegulatorOptions,
    ScanOptions,
    TargetOptions,
)
from cisweave.reads.options import BamOptions
from cisweave.selex.options import AccessibilityOptions, RankingOptions
from cisweave.study.model import Study
from cisweave.topics.options import (
    ActivityOptions,
    CellOptions,
    CheckpointOptions,
    DarOptions,
    GreatOptions,
    LiftOptions,
    RegionOptions,
    SamplerOptions,
    SelectionOptions,
)


def task_options(study: Study) -> dict[str, str]:
    """Give, as canonical JSON, just the options that each command takes, so that no other change reruns it."""
    seed, build = {"seed": study.seed}, {"build": study.genome.build}
    enrichment, regulators = _of(study.motifs, EnrichmentOptions) | seed, _of(study.motifs, RegulatorOptions)
    clusters, has_atac = _of(study.topics, CellOptions, GraphOptions) | seed, study.atac.samples or study.atac.matrix
    ldsc = study.heritability
    panel_build, chromosomes = {"panel_build": ldsc.build}, {"chromosomes": sorted(set(ldsc.chromosomes))}
    options = {
        "study regions": build,
        "reads fragments": _of(study.atac, BamOptions),
        "matrix atac": _of(study.atac, FragmentOptions, BinOptions),
        "matrix import": _of(study.atac, ImportOptions),
        "matrix allc": _of(study.methylomes, MethylomeOptions, VmrOptions),
        "matrix scan": _of(study.methylomes, VmrOptions),
        "matrix vmrs": _of(study.methylomes, VmrOptions),
        "matrix gather": {"bin_size": study.methylomes.bin_size},
        "topics fit": _of(study.topics, SamplerOptions, CheckpointOptions),
        "topics select": _of(study.topics, SelectionOptions),
        "topics cluster": clusters,
        "topics cluster methylomes": clusters | ({"labels": "leiden", "batch": None} if has_atac else {}),
        "topics regions": _of(study.topics, RegionOptions) | seed | build,
        "topics dars": _of(study.topics, DarOptions) | build,
        "topics activity": _of(study.topics, ActivityOptions),
        "topics great": _of(study.topics, GreatOptions),
        "topics project": _of(study.topics, LiftOptions),
        "topics compare": _of(study.topics, LiftOptions, RegionOptions),
        "cells cluster": _of(study.cells, TypeOptions) | seed,
        "cells branches": _of(study.cells, BranchOptions),
        "groups levels": _of(study.groups, LevelOptions) | {"nome": study.methylomes.nome},
        "groups open": _of(study.groups, GmcyOptions) | build,
        "groups peaks": _of(study.groups, PeakOptions) | build,
        "groups consensus": _of(study.groups, ConsensusOptions),
        "groups track": _of(study.groups, TrackOptions),
        "lineage tree": _of(study.lineage, TreeOptions) | seed,
        "lineage split": _of(study.lineage, SiteOptions),
        "lineage test": _of(study.lineage, GroupOptions),
        "lineage call": _of(study.lineage, CallOptions) | build,
        "motifs enrich": enrichment | _of(study.motifs, JasparOptions),
        "motifs enrich sites": enrichment | {"against_sister": True, "window": 2 * study.selex.site_flank + 1},
        "motifs regulators": regulators,
        "motifs regulators sites": regulators | {"min_dmrs": 0},
        "motifs target": _of(study.motifs, JasparOptions, TargetOptions) | seed,
        "motifs contrast": _of(study.motifs, JasparOptions, CentreOptions) | seed,
        "selex measure": _of(study.selex, ScanOptions, AccessibilityOptions),
        "selex rank": _of(study.selex, RankingOptions),
        "heritability reference": _of(ldsc, WindowOptions) | panel_build | {"weights": not ldsc.weights},
        "heritability munge": _of(ldsc, MungeOptions),
        "heritability sets": _of(ldsc, SetOptions) | build | panel_build,
        "heritability annotate": chromosomes | panel_build,
        "heritability ldscore": _of(ldsc, WindowOptions),
        "heritability overlaps": chromosomes,
        "heritability regress": _of(ldsc, ModelOptions) | chromosomes,
    }
    return {command: json.dumps(values, sort_keys=True) for command, values in options.items()}


def _of(section: Options, *groups: type[Options]) -> dict[str, Any]:
    return section.model_dump(include={name for group in groups for name in group.model_fields})
