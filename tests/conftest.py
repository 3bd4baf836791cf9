import gzip
import os
import shlex
import shutil
import subprocess

import numpy as np
import pytest

from benchmarks.timing import DATA
from cisweave.cli import main
from cisweave.io.matrices import read_matrix
from tests.builders import model_of


@pytest.fixture(scope="session")
def data():
    """Give the folder of real data and of peers' outputs, which may not be redistributed."""
    if not DATA.is_dir():
        (pytest.fail if os.environ.get("CISWEAVE_REQUIRE_DATA") else pytest.skip)(f"no real data in {DATA}")
    return DATA


@pytest.fixture(scope="session")
def bedtools():
    """Give a function that runs bedtools on some text, and gives its rows."""
    if not shutil.which("bedtools"):
        (pytest.fail if os.environ.get("CISWEAVE_REQUIRE_DATA") else pytest.skip)("bedtools is not on PATH")

    def bedtools(*arguments, text=None):
        printed = subprocess.check_output(["bedtools", *arguments], input=text, text=True)
        return [line.split("\t") for line in printed.splitlines()]

    return bedtools


@pytest.fixture(scope="session")
def forebrain(data):
    """Give the real forebrain cells, and a quick model of them."""
    folder = data / "atac/preissl2018_forebrain"
    counts = read_matrix(folder / "matrix.mtx.gz", folder / "regions.bed", folder / "cells.tsv")
    return counts, model_of(counts, 16, iterations=200, alpha=50)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def write(tmp_path):
    """Write text or bytes to a temporary file, compressed if its name says so."""

    def write(name, content):
        path, raw = tmp_path / name, content.encode() if isinstance(content, str) else content
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(raw) if name.endswith(".gz") else raw)
        return path

    return write


@pytest.fixture
def cisweave(capsys, monkeypatch, tmp_path):
    """Run a command in the temporary folder, check its exit status, and give what it printed."""
    monkeypatch.chdir(tmp_path)

    def cisweave(command, status=0):
        with pytest.raises(SystemExit) as ending:
            main(shlex.split(command))
        printed = "".join(capsys.readouterr())
        assert ending.value.code == status, printed
        return printed

    return cisweave
