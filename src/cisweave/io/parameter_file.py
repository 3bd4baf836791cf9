"""The raw text of a parameter file, checked for what Nextflow's YAML reader would change in silence."""

import re
from pathlib import Path
from typing import NamedTuple

import yaml

from cisweave.core.errors import InputError
from cisweave.io.files import reading

LARGEST = 1 << 20  # bytes
_MISREAD = re.compile(r"[-+]?(0[0-9_]+|[0-9][0-9_]*(:[0-5]?[0-9])+)")  # octal and base 60


class Entry(NamedTuple):
    """Where a parameter stands, and its value or values as they were typed."""

    line: int
    texts: list[str]


def read_entries(path: Path) -> dict[str, Entry]:
    """Give each section and parameter of a YAML or JSON file, under a dotted name such as `topics.counts`."""
    with reading(path) as stream:
        if len(raw := stream.read(LARGEST + 1)) > LARGEST:
            raise InputError("is over 1 MB", "Keep long lists in sheets", path)
        text = raw.decode("utf-8-sig")
    try:
        root = yaml.compose(text.replace("\t", " ") if path.suffix == ".json" else text, yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = f"is not valid YAML ({getattr(error, 'problem', error)})"
        raise InputError(problem, "Indent with spaces, and quote odd values", path, mark and mark.line + 1) from None
    if not isinstance(root, yaml.MappingNode):
        raise InputError("holds no parameters", "Write them as `name: value`", path, 1)
    return _entries(root, "", path)


def _entries(mapping: yaml.MappingNode, section: str, path: Path) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for key, value in mapping.value:
        name, line = f"{section}{key.value}", key.start_mark.line + 1
        if name in entries:
            raise InputError(f"{name!r} is set on line {entries[name].line} too", "Keep one", path, line)
        items = value.value if isinstance(value, yaml.SequenceNode) else [value]
        scalars = [item for item in items if isinstance(item, yaml.ScalarNode)]
        for item in scalars:
            if item.style is None and _MISREAD.fullmatch(item.value):
                problem = f"YAML would read {item.value} for {name!r} as another number"
                raise InputError(problem, "Write a plain decimal number, or quote a name", path, line)
        entries[name] = Entry(line, [item.value for item in scalars])
        if isinstance(value, yaml.MappingNode) and not section:
            entries |= _entries(value, f"{name}.", path)
    return entries
