"""Region sets on disk: BED files, beside a manifest that describes them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path

import pandas as pd

from cisweave.core.errors import InputError
from cisweave.core.intervals import COLUMNS
from cisweave.core.region_set import RegionSet
from cisweave.io.bed import read_bed, require_within, whole_number, write_bed
from cisweave.io.files import bare_name
from cisweave.io.tables import read_sheet, write_table

_DESCRIPTION = ["name", "kind", "build", "cell_type", "node", "sister", "direction", "assay"]


def read_region_sets(path: Path, sizes: Mapping[str, int] | None = None) -> list[RegionSet]:
    """Read the sets of a manifest (.tsv), or one BED file as a set that is named after it."""
    if path.suffix != ".tsv":
        return [read_bed_set(path, sizes)]
    return [
        RegionSet(
            regions=_regions(path.parent / row["file"], sizes),
            cells=whole_number(row["cells"], "number of cells", path, line) if row.get("cells") else None,
            **{key: row.get(key, "") for key in _DESCRIPTION},
        )
        for line, row in read_sheet(path, ["name", "kind", "file"], key="name").to_dict("index").items()
    ]


def gather_region_sets(paths: Iterable[Path]) -> list[RegionSet]:
    """Read the sets of several files, in the order of their names."""
    sets = sorted((each for path in paths for each in read_region_sets(path)), key=lambda each: each.name)
    for one, other in pairwise(sets):
        if one.name == other.name:
            raise InputError(f"two region sets are named {one.name!r}", "Rename one")
    return sets


def read_bed_set(path: Path, sizes: Mapping[str, int] | None = None) -> RegionSet:
    """Read the user's own regions."""
    return RegionSet(bare_name(path), "user", _regions(path, sizes))


def write_region_sets(sets: Iterable[RegionSet], manifest: Path) -> None:
    """Write a manifest, and each set's BED file beside it."""
    rows = []
    for each in sets:
        write_bed(each.regions[COLUMNS], manifest.with_name(f"{each.stem}.bed"))
        rows.append([*(getattr(each, key) for key in _DESCRIPTION), each.cells, len(each.regions), f"{each.stem}.bed"])
    write_table(pd.DataFrame(rows, columns=[*_DESCRIPTION, "cells", "regions", "file"], dtype=object), manifest)


def describe_stems(stems: Sequence[str], manifests: Iterable[Path]) -> pd.DataFrame:
    """Give what the manifests say of each stem, under that stem. One in no manifest is the user's own."""
    known = {
        row["file"].removesuffix(".bed"): row
        for path in manifests
        for row in read_sheet(path, ["name", "kind", "file"]).to_dict("records")
    }
    names, rows = {row["name"] for row in known.values()}, []
    for stem in stems:
        name = stem.removeprefix("user_")
        rows.append(known.get(stem, {"name": f"{name} (LD scores)" if name in names else name, "kind": "user"}))
    columns = ["name", "kind", "assay", "cell_type", "cells", "regions"]
    return pd.DataFrame([[row.get(key, "") for key in columns] for row in rows], stems, ["annotation", *columns[1:]])


def _regions(path: Path, sizes: Mapping[str, int] | None) -> pd.DataFrame:
    regions = read_bed(path)
    if sizes:
        require_within(regions, sizes, path)
    return regions[COLUMNS].drop_duplicates()
