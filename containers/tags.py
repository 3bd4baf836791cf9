"""Tags each image with a digest of what goes into it, and writes the files that tell Nextflow."""

import json
import tomllib
from pathlib import Path

from packaging.markers import Marker

from cisweave import __version__
from cisweave.core.sources import digest, sources_of

PROJECT = Path(__file__).parents[1]
PYTHON = (PROJECT / ".python-version").read_text("utf-8").strip()
RECIPE = ["containers/Containerfile", "containers/compile_kernels.py", "uv.lock"]
TOOLS = sorted(path.name.removeprefix("cisweave-") for path in (PROJECT / "bin").glob("cisweave-*"))


def sources(tool: str) -> list[Path]:
    """List the project's files that a tool's image holds."""
    package = PROJECT / "src/cisweave"
    return [PROJECT / f"bin/cisweave-{tool}", *sources_of(package / f"cli/{tool}.py", package)]


def image(tool: str) -> str:
    """Give an image's name and tag, without the registry."""
    return f"cisweave-{tool}:{__version__}-{digest([*sources(tool), *(PROJECT / name for name in RECIPE)])}"


def locked(group: str | None = None) -> dict[str, str]:
    """Give the versions that the images' Python gets of cisweave's own requirements and extras, or of a group's."""
    packages = tomllib.loads((PROJECT / "uv.lock").read_text("utf-8"))["package"]
    by_name = {each["name"]: each for each in packages}
    python = {"python_full_version": PYTHON, "sys_platform": "linux"}
    project = by_name["cisweave"]
    extras = [each for extra in project["optional-dependencies"].values() for each in extra]
    return {
        each["name"]: each.get("version") or by_name[each["name"]]["version"]
        for each in (project["dev-dependencies"][group] if group else project["dependencies"] + extras)
        if "marker" not in each or Marker(each["marker"]).evaluate(python)
    }


def generated_files() -> dict[str, str]:
    """Give each file's text, under its path in the project."""
    tools = {tool: image(tool) for tool in TOOLS}
    software = {"cisweave": __version__, "python": PYTHON, "libraries": locked(), "tools": tools}
    selectors = "".join(
        f'    withLabel: {tool} {{\n        container = "${{params.registry}}/{name}"\n    }}\n'
        for tool, name in tools.items()
    )
    notice = "// Generated from the sources by `make generate` and `make images`. Do not edit."
    return {
        "conf/images.config": f"{notice}\nprocess {{\n{selectors}}}\n",
        "conf/images.json": json.dumps(software, indent=2) + "\n",
    }


if __name__ == "__main__":
    for path, text in generated_files().items():
        (PROJECT / path).write_text(text, "utf-8")
