"""CPU time, which is per core whatever threads or processes a program starts."""

import os
import resource
import subprocess
import sys
from collections.abc import Callable
from contextlib import chdir, suppress
from pathlib import Path
from typing import Any, NamedTuple

from cisweave.cli import main

DATA = Path(os.environ.get("CISWEAVE_DATA", Path(__file__).parents[2] / "shared/data"))
_PEERS = Path(__file__).parent / ".peers"


class Result(NamedTuple):
    """One row of the table."""

    job: str
    peer: str
    theirs: float
    ours: float
    target: int | None
    agreement: str

    def __str__(self) -> str:
        ratio = self.theirs / self.ours
        target = "" if self.target is None else f"{self.target}x" + (", missed" if ratio < self.target else "")
        cells = [self.job, self.peer, f"{self.theirs:.2f}", f"{self.ours:.2f}", f"{ratio:.1f}x", target, self.agreement]
        return f"| {' | '.join(cells)} |"


def timed(work: Callable[[], Any], repeats: int = 3) -> tuple[float, Any]:
    """Give the median CPU seconds of some runs, and the last one's answer. The median leaves compilation out."""
    seconds = []
    for _ in range(repeats):
        start, answer = _cpu_seconds(), work()
        seconds.append(_cpu_seconds() - start)
    return sorted(seconds)[repeats // 2], answer


def time_command(command: str, folder: Path) -> float:
    """Time a whole cisweave command."""
    return timed(lambda: _run([sys.executable, "-m", "cisweave", *command.split()], folder, {}))[0]


def time_in_process(command: str, folder: Path) -> float:
    """Time a cisweave command without its start-up."""

    def work() -> None:
        with chdir(folder), suppress(SystemExit):
            main(command.split())

    return timed(work)[0]


def time_peer(command: str, folder: Path, peers: str = "methylome") -> float:
    """Time a whole command of some peers' own environment. These take minutes, and so run once."""
    home = _PEERS / peers
    places = {"PATH": f"{home / 'bin'}{os.pathsep}{os.environ['PATH']}", "LD_LIBRARY_PATH": str(home / "lib")}
    return timed(lambda: _run(command.split(), folder, places), repeats=1)[0]


def _run(command: list[str], folder: Path, variables: dict[str, str]) -> None:
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {"RAYON_NUM_THREADS": "1"} | variables,
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        sys.exit(done.stdout + done.stderr)


def _cpu_seconds() -> float:
    return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
