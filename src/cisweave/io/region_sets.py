"""Region sets on disk: BED files, beside a manifest that describes them."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from pathlib import Path

import pandas as pd

from cisweave.core.errors import InputError
from cisweave.core.intervals import COLUMNS
from cisweave.core.region_set import RegionSet
from cisweave.io.bed import read_bed, require_within, write_bed
from cisweave.io.files import bare_name
from cisweave.io.tables import read_sheet, write_table

_DESCRIPTION = ["name", "kind", "build", "cell_type", "node", "sister", "direction"]


def read_region_sets(path: Path, sizes: Mapping[str, int] | None = None) -> list[RegionSet]:
    """Read the sets of a manifest (.tsv), or one BED file as a set that is named after it."""
    if path.suffix != ".tsv":
        return [read_bed_set(path, sizes)]
    return [
        RegionSet(regions=_regions(path.parent / row["file"], sizes), **{key: row.get(key, "") for key in _DESCRIPTION})
        for row in read_sheet(path, ["name", "kind", "file"], key="name").to_dict("records")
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
        rows.append([*(getattr(each, key) for key in _DESCRIPTION), len(each.regions), f"{each.stem}.bed"])
    write_table(pd.DataFrame(rows, columns=[*_DESCRIPTION, "regions", "file"]), manifest)


def describe_stems(stems: pd.Series, manifests: Iterable[Path]) -> pd.DataFrame:
    """Give the annotation's name, kind and cell type for each stem. One in no manifest is the user's own."""
    known = {
        row["file"].removesuffix(".bed"): (row["name"], row["kind"], row.get("cell_type", ""))
        for path in manifests
        for row in read_sheet(path, ["name", "kind", "file"]).to_dict("records")
    }
    rows = [known.get(stem, (stem.removeprefix("user_"), "user", "")) for stem in stems]
    return pd.DataFrame(rows, stems.index, ["annotation", "kind", "cell_type"])


def _regions(path: Path, sizes: Mapping[str, int] | None) -> pd.DataFrame:
    regions = read_bed(path)
    if sizes:
        require_within(regions, sizes, path)
    return regions[COLUMNS].drop_duplicates()
