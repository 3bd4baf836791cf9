"""Digests of the code behind a module. Nextflow's cache, numba's and the images' tags are keyed on them."""

import functools
import hashlib
import re
from collections.abc import Iterable
from pathlib import Path

PACKAGE = Path(__file__).parents[1]

# Every task that loads a kernel comes through here, and parsing the modules would take ten times as long.
_IMPORT = re.compile(r"^ *from cisweave\.?([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def sources_of(module: Path, package: Path = PACKAGE) -> list[Path]:
    """List a module's file and every file of the package that it can import, within functions too."""
    sources, waiting = set(), [module]
    while waiting:
        if (source := waiting.pop()) not in sources:
            sources.add(source)
            waiting += _imports(source, package)
    return sorted(sources)


def digest(files: Iterable[Path]) -> str:
    """Digest the contents of files."""
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in files)).hexdigest()[:16]


@functools.cache
def _imports(source: Path, package: Path) -> list[Path]:
    found = [source.with_name("__init__.py")]
    for dotted, names in _IMPORT.findall(source.read_text("utf-8")):
        module = package.joinpath(*dotted.split("."))
        found += [module.with_suffix(".py"), module / "__init__.py"]
        found += [module / f"{name}.py" for name in re.findall(r"\w+", names)]
    return [path for path in found if path.is_file()]
