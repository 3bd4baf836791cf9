"""Describes the installed software, as JSON. Nextflow runs this before any task, unless tasks run in images."""

import importlib.metadata
import json
import platform
import re
from pathlib import Path

from cisweave import __version__
from cisweave.core.sources import PACKAGE, digest, sources_of


def tool_digests(package: Path = PACKAGE) -> dict[str, str]:
    """Give each tool a digest of every module that it can import. Nextflow itself sees only `bin/`."""
    tools = sorted((package / "cli").glob("[!_]*.py"))
    return {path.stem: digest(sources_of(path, package)) for path in tools if path.stem != "tool"}


def library_versions() -> dict[str, str]:
    """Give the version of each library that cisweave requires, and of each extra that is installed."""
    names = [re.split(r"[^\w-]", line)[0] for line in importlib.metadata.requires("cisweave") or []]
    return {name: found.version for name in names for found in importlib.metadata.distributions(name=name)}


if __name__ == "__main__":
    software = {"cisweave": __version__, "python": platform.python_version(), "libraries": library_versions()}
    print(json.dumps(software | {"tools": tool_digests()}))
