import gzip
import os
from pathlib import Path

import numpy as np
import pytest

from cisweave.cli import main


@pytest.fixture(scope="session")
def data():
    """Find the folder of real data and of peers' outputs, which may not be redistributed."""
    folder = Path(os.environ.get("CISWEAVE_DATA", Path(__file__).parents[2] / "shared/data"))
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CISWEAVE_REQUIRE_DATA") else pytest.skip)(f"no real data in {folder}")
    return folder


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

    def cisweave(*arguments, status=0):
        with pytest.raises(SystemExit) as ending:
            main(list(map(str, arguments)))
        printed = "".join(capsys.readouterr())
        assert ending.value.code == status, printed
        return printed

    return cisweave
