"""Kernels that were compiled when an image was built.

numba reuses code only on the very CPU model that it was compiled for, and a cloud has many. So an image holds the
kernels for a few levels of the instruction set, and a task takes the best that its CPU has.
"""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

import llvmlite.binding
import numba

_V3 = {"avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave"}
_V4 = _V3 | {"avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl"}

#: LLVM's names of the levels, best first, with the features that the x86-64 psABI asks of each.
LEVELS: dict[str, set[str]] = {"x86-64-v4": _V4, "x86-64-v3": _V3, "generic": set()}


def compile_for(level: str, cache: Path) -> None:
    """Have numba compile for a level, into a folder. Call this before any kernel is defined."""
    os.environ.update(NUMBA_CPU_NAME=level, NUMBA_CPU_FEATURES="", NUMBA_CACHE_DIR=str(cache))
    numba.config.reload_config()


def use_precompiled(folder: Path) -> None:
    """Use the best of a folder's levels, through a temporary folder, since numba reads no cache that is read-only."""
    features = {name for name, is_there in llvmlite.binding.get_host_cpu_features().items() if is_there}
    level = next(name for name, needed in LEVELS.items() if needed <= features)
    cache = Path(tempfile.mkdtemp(prefix=".kernels")).resolve()
    atexit.register(shutil.rmtree, cache, ignore_errors=True)
    shutil.copytree(folder / level, cache, copy_function=os.symlink, dirs_exist_ok=True)
    compile_for(level, cache)
