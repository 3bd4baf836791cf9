"""Builds the images, and pushes them if asked. `make images` runs this."""

import argparse
import shlex
import shutil
import subprocess
import sys

from containers.tags import PROJECT, TOOLS, image, locked, sources


def build(tool: str, name: str, engine: str, options: list[str]) -> None:
    """Build one tool's image."""
    arguments = {
        "TOOL": tool,
        "SOURCES": " ".join(str(path.relative_to(PROJECT)) for path in sources(tool)),
        "UV_VERSION": locked("dev")["uv"],
        "FROM_SOURCE": " ".join(f"{name}=={version}" for name, version in locked("from-source").items()),
    }
    flags = [f"--build-arg={key}={value}" for key, value in arguments.items()]
    _run(engine, "build", "--file=containers/Containerfile", f"--tag={name}", *flags, *options, ".")


def _run(*command: str) -> None:
    if subprocess.run(command, cwd=PROJECT, check=False).returncode:
        sys.exit(f"error: `{command[0]} {command[1]}` failed")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tools", nargs="*", default=TOOLS)
    parser.add_argument("--engine", default="docker" if shutil.which("docker") else "podman")
    parser.add_argument("--registry", default="localhost")
    parser.add_argument("--push", action="store_true")
    parser.add_argument("--options", type=shlex.split, default=[], help="more options for the engine's build")
    given = parser.parse_args()
    if unknown := set(given.tools) - set(TOOLS):
        parser.error(f"there is no tool {unknown.pop()!r}. Choose from {', '.join(TOOLS)}")
    if not shutil.which(given.engine):
        parser.error(f"{given.engine} is not installed. Install docker or podman")
    names = {tool: f"{given.registry}/{image(tool)}" for tool in given.tools}
    for tool, name in names.items():
        build(tool, name, given.engine, given.options)
        if given.push:
            _run(given.engine, "push", name)
    print(*names.values(), sep="\n")
