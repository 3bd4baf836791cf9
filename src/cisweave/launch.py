"""Starts Nextflow: the user's own if it is on PATH, else the pinned release from its makers' jars."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

PINNED_NEXTFLOW = "io.nextflow:nextflow:24.10.0"
JAVA_VERSIONS = range(17, 24)

# The JDK packages that Nextflow's own launcher opens to reflection.
_OPENED = (
    "java.lang java.io java.nio java.net java.util java.util.concurrent.locks java.util.concurrent.atomic "
    "java.util.regex java.nio.file.spi sun.nio.ch sun.nio.fs sun.net.www.protocol.http "
    "sun.net.www.protocol.https sun.net.www.protocol.ftp sun.net.www.protocol.file jdk.internal.misc "
    "jdk.internal.vm"
)


def pipeline_folder() -> Path:
    """Return the folder of main.nf: inside the package when installed, at the root of a checkout."""
    package = Path(__file__).parent
    return package / "pipeline" if (package / "pipeline").is_dir() else package.parents[1]


def run_pipeline(study: Path | str, options: Sequence[str], *, folder: Path | None = None) -> int:
    """Run the pipeline on a parameter file, from `folder`, and return its exit status."""
    return nextflow(["run", pipeline_folder(), "-params-file", study, *options], folder=folder)


def nextflow(arguments: Sequence[str | Path], *, folder: Path | None = None) -> int:
    """Run Nextflow in `folder`, with this interpreter's tools first on PATH, and return its exit status."""
    environment = {"NXF_HOME": str(Path.home() / ".nextflow"), **os.environ}
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    process = subprocess.Popen([*_command(), *arguments], cwd=folder, env=environment)
    try:
        return process.wait()
    except KeyboardInterrupt:  # Nextflow got the signal too, and needs time to cancel its tasks
        return process.wait()


def _command() -> list[str]:
    if installed := shutil.which("nextflow"):
        return [installed]
    import jgo

    jars = jgo.build(PINNED_NEXTFLOW).all_jars
    return [
        _java(),
        "-Dfile.encoding=UTF-8",
        "-Djava.awt.headless=true",
        "-XX:TieredStopAtLevel=1",
        *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in _OPENED.split()),
        *os.environ.get("NXF_OPTS", "").split(),
        *("-cp", os.pathsep.join(map(str, jars))),
        "nextflow.cli.Launcher",
    ]


def _java() -> str:
    """Find a Java that the pinned Nextflow runs on, or download one."""
    homes = [os.environ.get("JAVA_HOME"), *sorted(Path("/usr/lib/jvm").glob("*"))]
    for java in ["java", *(f"{home}/bin/java" for home in homes if home)]:
        if shutil.which(java) and _java_version(java) in JAVA_VERSIONS:
            return java
    import cjdk

    return str(cjdk.java_home(vendor="temurin-jre", version="21") / "bin" / "java")


def _java_version(java: str) -> int:
    banner = subprocess.run([java, "-version"], capture_output=True, text=True, check=False).stderr
    return int(found[1]) if (found := re.search(r'version "(\d+)', banner)) else 0
