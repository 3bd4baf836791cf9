"""An array for each of some chromosomes, with a description, as one task hands them to the next."""

import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from cisweave.core.errors import InputError
from cisweave.io.files import writing


def write_chromosomes(arrays: Mapping[str, np.ndarray], about: Mapping[str, Any], path: Path) -> None:
    """Write an .npz file. The description is anything that JSON can hold."""
    with writing(path) as temporary, temporary.open("wb") as out:
        np.savez(out, *arrays.values(), about=json.dumps([list(arrays), about]))


def read_chromosomes(path: Path) -> tuple[dict[str, np.ndarray], dict[str, Any]]:
    """Read the arrays and the description."""
    try:
        with path.open("rb") as raw, np.load(raw) as file:
            names, about = json.loads(file["about"].item())
            return {name: file[f"arr_{number}"] for number, name in enumerate(names)}, about
    except (OSError, KeyError, ValueError, EOFError, zipfile.BadZipFile) as error:
        raise InputError(f"cannot be read ({error})", "Give what the step before wrote", path) from None
