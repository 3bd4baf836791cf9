"""BED files, and tables of chromosome sizes."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import pandas as pd

from cisweave.core.builds import known_sizes
from cisweave.core.errors import InputError
from cisweave.core.intervals import COLUMNS, region_table
from cisweave.core.names import chromosome_key, require_shared_chromosomes
from cisweave.io.files import lines
from cisweave.io.tables import write_table

LONGEST_CHROMOSOME = 2**31 - 1
PEAKS = "Peaks"  # 10x's type of feature


def read_bed(path: Path) -> pd.DataFrame:
    """Read chrom, start, end, name and strand (empty where there is none), indexed by line number."""
    rows = {
        number: (*interval(fields, path, number), *[*fields, "", "", ""][3:6:2]) for number, fields in bed_rows(path)
    }
    table = pd.DataFrame(rows.values(), list(rows), [*COLUMNS, "name", "strand"])
    return region_table(table["chrom"], table["start"], table["end"]).join(table[["name", "strand"]])


def read_features(path: Path) -> pd.DataFrame:
    """Read a matrix's rows from BED, or from Cell Ranger ARC's features.tsv, with their `feature_types`."""
    if not any(fields[2:3] == [PEAKS] for _, fields in bed_rows(path)):
        return read_bed(path)
    rows = {
        number: (*(interval(fields[3:], path, number) if fields[2:3] == [PEAKS] else ("", 0, 0)), "".join(fields[2:3]))
        for number, fields in bed_rows(path)
    }
    return pd.DataFrame(rows.values(), list(rows), [*COLUMNS, "feature_types"])


def read_blacklist(path: Path | None, chromosomes: Iterable[str]) -> pd.DataFrame | None:
    """Read regions to leave out, if there is a file, and make sure that they are of these chromosomes."""
    if path is None:
        return None
    regions = read_bed(path)
    require_shared_chromosomes(f"the blacklist {path.name}", regions["chrom"].unique(), "the data", chromosomes)
    return regions


def bed_rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Give the number and fields of each line that is no header, comment or track line."""
    for number, line in lines(path):
        fields = [field.strip() for field in line.split("\t")] if "\t" in line else line.split()
        is_header = [field.lower().removeprefix("chrom") for field in fields[1:3]] == COLUMNS[1:]
        if not (is_header or line.startswith(("#", "track ", "browser "))):
            yield number, fields


def write_bed(regions: pd.DataFrame, path: Path) -> None:
    """Write regions, with their names if they have any."""
    write_table(regions[COLUMNS + ["name"] * ("name" in regions)], path, header=False)


def interval(fields: list[str], path: Path, line: int) -> tuple[str, int, int]:
    """Check the first three fields of a line."""
    if len(fields) < 3:
        problem = f"{' '.join(fields)[:80]!r} has fewer than three columns"
        raise InputError(problem, "Give chromosome, start and end, split by tabs", path, line)
    start, end = whole_number(fields[1], "start", path, line), whole_number(fields[2], "end", path, line)
    if start >= end:
        problem = f"the start {start} is not before the end {end}"
        raise InputError(problem, "Use 0-based, half-open coordinates", path, line)
    return fields[0], start, end


def whole_number(text: str, what: str, path: Path, line: int) -> int:
    """Read a coordinate or a count."""
    digits = text.strip()
    if not (digits.isascii() and digits.isdigit() and len(digits) < 11 and int(digits) <= LONGEST_CHROMOSOME):
        problem = f"the {what} {text[:80]!r} is not a whole number from 0 to {LONGEST_CHROMOSOME}"
        raise InputError(problem, "Check the file's columns", path, line)
    return int(digits)


def read_chrom_sizes(path: Path) -> dict[str, int]:
    """Read names and lengths from the first two columns, as in chrom.sizes or a FASTA index."""
    sizes: dict[str, tuple[str, int]] = {}
    for number, line in lines(path):
        name, size = [*line.split(), ""][:2]
        if chromosome_key(name) in sizes:
            raise InputError(f"the chromosome {name!r} stands twice", "List each once", path, number)
        sizes[chromosome_key(name)] = name, whole_number(size, "length", path, number)
    if not sizes:
        raise InputError("is empty", "List each chromosome with its length", path)
    return dict(sizes.values())


def require_within(regions: pd.DataFrame, sizes: Mapping[str, int], path: Path) -> None:
    """Refuse regions, indexed by line, that are of another genome or another build."""
    require_shared_chromosomes(path.name, regions["chrom"].unique(), "the genome", sizes)
    _require_inside(regions, sizes, path)


def require_of_build(regions: pd.DataFrame, build: str, path: Path) -> None:
    """Refuse regions, indexed by line, that lie past the end of a chromosome of a known build."""
    try:
        _require_inside(regions, known_sizes(build), path)
    except InputError as error:
        raise InputError(f"is not of {build}: {error.problem}", "Check the declared build", path, error.line) from None


def _require_inside(regions: pd.DataFrame, sizes: Mapping[str, int], path: Path) -> None:
    by_key = {chromosome_key(name): size for name, size in sizes.items()}
    limits = regions["chrom"].map({name: by_key.get(chromosome_key(name)) for name in regions["chrom"].unique()})
    for number, region in regions[regions["end"] > limits.astype(float)].iterrows():
        raise past_the_end(region["chrom"], region["end"], int(limits[number]), path, number)


def past_the_end(chrom: str, position: int, size: int, path: Path, line: int | None) -> InputError:
    """Describe a coordinate that lies beyond its chromosome."""
    problem = f"{chrom}:{position} is past that chromosome's end at {size}"
    return InputError(problem, "Use files of one genome build", path, line)
