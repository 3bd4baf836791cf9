"""SIMD vectors for numba kernels.

A vector is 64 bytes of an array's own type: 16 float32 or 64 uint8. `+` and `*` work lane by lane, and
adding bytes saturates at 255. These are generic LLVM vectors, so a CPU with narrower registers runs the
same code in several steps and gets the same result. Nothing here checks bounds.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model
from numpy.typing import DTypeLike

BYTES = 64
FLOATS = BYTES // 4

_INDEX = ir.IntType(32)
_Lowering = tuple[Any, Callable[..., Any]]


class Vector(types.Type):
    """The numba type of a vector."""

    def __init__(self, scalar: Any) -> None:
        self.scalar = scalar
        self.lanes = BYTES * 8 // scalar.bitwidth
        super().__init__(name=f"Vector({scalar})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        scalar = manager.lookup(vector.scalar).get_value_type()
        super().__init__(manager, vector, ir.VectorType(scalar, vector.lanes))


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> np.ndarray:
    """Allocate zeros that start on a cache line, so that no vector straddles two."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    memory = np.zeros(size + BYTES, np.uint8)
    start = -memory.ctypes.data % BYTES
    return memory[start : start + size].view(dtype).reshape(shape)


@intrinsic
def load(_: Any, array: Any, start: Any) -> _Lowering:
    """Read the vector that begins at a flat index of a contiguous array."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=1)

    return Vector(array.dtype)(array, types.intp), lower


@intrinsic
def store(_: Any, array: Any, start: Any, vector: Any) -> _Lowering:
    """Write a vector at a flat index of a contiguous array."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values), align=1)

    return types.void(array, types.intp, vector), lower


@intrinsic
def splat(_: Any, value: Any) -> _Lowering:
    """Repeat a scalar in every lane."""
    result = Vector(value)

    def lower(context: Any, builder: Any, _: Any, values: Any) -> Any:
        first = builder.insert_element(context.get_value_type(result)(None), values[0], _INDEX(0))
        return _shuffle(builder, first, [0] * result.lanes)

    return result(value), lower


@intrinsic
def last(_: Any, vector: Any) -> _Lowering:
    """Repeat the last lane in every lane."""

    def lower(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return _shuffle(builder, values[0], [vector.lanes - 1] * vector.lanes)

    return vector(vector), lower


@intrinsic
def shift(_: Any, vector: Any, steps: Any) -> _Lowering | None:
    """Move each lane up by a constant number of steps, filling with zeros."""
    if not isinstance(steps, types.IntegerLiteral):
        return None
    sources = [vector.lanes] * steps.literal_value + list(range(vector.lanes - steps.literal_value))
    return vector(vector, steps), lambda _, builder, __, values: _shuffle(builder, values[0], sources)


@intrinsic
def lanes_below(_: Any, left: Any, right: Any) -> _Lowering:
    """Give the lanes where `left < right`, as the bits of an integer."""

    def lower(_: Any, builder: Any, __: Any, values: Any) -> Any:
        compare = builder.fcmp_ordered if left.scalar == types.float32 else builder.icmp_unsigned
        return builder.zext(builder.bitcast(compare("<", *values), ir.IntType(left.lanes)), ir.IntType(64))

    return types.uint64(left, right), lower


@intrinsic
def count_bits(_: Any, bits: Any) -> _Lowering:
    """Count the set bits of an integer."""
    return types.int64(types.uint64), lambda _, builder, __, values: builder.ctpop(values[0])


@intrinsic
def lowest_bit(_: Any, bits: Any) -> _Lowering:
    """Give the index of the lowest set bit, or 64 if there is none."""
    return types.int64(types.uint64), lambda _, builder, __, values: builder.cttz(*values, cgutils.false_bit)


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = signature.args[0]
    element = builder.gep(context.make_array(array)(context, builder, values[0]).data, [values[1]])
    return builder.bitcast(element, context.get_value_type(Vector(array.dtype)).as_pointer())


def _shuffle(builder: Any, vector: Any, sources: list[int]) -> Any:
    """Fill each lane from a source lane; a source past the end gives zero."""
    return builder.shuffle_vector(vector, vector.type(None), ir.VectorType(_INDEX, len(sources))(sources))


def _add(builder: Any, left: Any, right: Any) -> Any:
    if isinstance(left.type.element, ir.FloatType):
        return builder.fadd(left, right)
    signature = ir.FunctionType(left.type, [left.type, left.type])
    saturating = cgutils.get_or_insert_function(builder.module, signature, f"llvm.uadd.sat.v{BYTES}i8")
    return builder.call(saturating, [left, right])


def _define(symbol: Any, emit: Callable[..., Any]) -> None:
    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> _Lowering:
        return left(left, right), lambda _, builder, __, values: emit(builder, *values)

    @overload(symbol)
    def _(left, right):  # type: ignore[no-untyped-def]  # noqa: ANN001, ANN202  (numba compares signatures)
        if isinstance(left, Vector) and left == right:
            return lambda left, right: apply(left, right)  # noqa: PLW0108  (numba wants a plain function)
        return None


_define(operator.add, _add)
_define(operator.sub, ir.IRBuilder.fsub)
_define(operator.mul, ir.IRBuilder.fmul)
