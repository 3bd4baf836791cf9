import ast
import importlib.metadata
import sys

import pytest

from containers.tags import PROJECT, TOOLS, generated_files, locked, sources


@pytest.mark.parametrize("name", generated_files())
def test_the_committed_tags_follow_the_sources(name):
    assert (PROJECT / name).read_text("utf-8") == generated_files()[name], "run `make generate`"


def test_an_image_gets_just_the_libraries_that_its_tool_imports():
    extras = {"MACS3": ["macs3"], "scanorama": ["scanorama"]}  # which need not be installed
    distributions = importlib.metadata.packages_distributions() | {"llvmlite": ["numba"]} | extras
    for tool in TOOLS:
        nodes = [node for path in sources(tool) for node in ast.walk(ast.parse(path.read_bytes()))]
        modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
        modules += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
        libraries = {name.partition(".")[0] for name in modules} - sys.stdlib_module_names - {"cisweave"}
        imported = {distributions[name][0].lower() for name in libraries}
        assert imported == locked("image-base").keys() | locked(f"image-{tool}").keys(), tool
