"""The saved state of a long fit, as NumPy's archive of arrays."""

from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from cisweave.core.errors import InputError
from cisweave.io.files import writing


def read_checkpoint(path: Path) -> dict[str, np.ndarray]:
    """Read the arrays, whose checksums the archive holds."""
    try:
        with path.open("rb") as stream, np.lib.npyio.NpzFile(stream) as archive:
            return dict(archive)
    except (BadZipFile, ValueError) as error:
        raise InputError(f"is no whole checkpoint ({error})", "Name another file", path) from None


def write_checkpoint(state: dict[str, np.ndarray], path: Path) -> None:
    """Replace the last checkpoint in one step."""
    with writing(path) as temporary, temporary.open("wb") as out:
        np.savez(out, allow_pickle=False, **state)
