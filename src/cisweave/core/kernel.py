"""The one way that loops are compiled."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba

from cisweave.core.precompiled import use_precompiled
from cisweave.core.sources import digest, sources_of

if folder := os.environ.get("CISWEAVE_KERNELS"):
    use_precompiled(Path(folder))


def kernel(function: Callable[..., Any], **settings: Any) -> Any:
    """Compile a function, and cache it on disk. Division by zero gives inf or NaN, as in NumPy."""
    # numba names the cache after the function, and would miss a change to what is compiled in from other files.
    function.__qualname__ += "_" + digest(sources_of(Path(function.__code__.co_filename)))
    return numba.njit(cache=True, nogil=True, error_model="numpy", **settings)(function)


def bare_kernel(function: Callable[..., Any]) -> Any:
    """Compile a kernel that makes no array, without the reference counts that can be most of a loop's time."""
    return kernel(function, _nrt=False)


#: Compiles a helper into each kernel that calls it.
inlined = numba.njit(inline="always", error_model="numpy")
