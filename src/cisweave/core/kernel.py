"""The one way that loops are compiled."""

import numba

#: Compiles a function and caches it on disk. Division by zero gives inf or NaN, as in NumPy.
kernel = numba.njit(cache=True, nogil=True, error_model="numpy")

#: Compiles a helper into each kernel that calls it.
inlined = numba.njit(inline="always", error_model="numpy")

#: For a kernel that makes no array. It counts no references, which in a loop over helpers can be most of the time.
bare_kernel = numba.njit(cache=True, nogil=True, error_model="numpy", _nrt=False)
