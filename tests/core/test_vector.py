import numba
import numpy as np

from cisweave.core import vector


def test_floats_work_lane_by_lane(rng):
    @numba.njit
    def compute(values, out):
        one, other = vector.load(values, 0), vector.load(values, 3)
        vector.store(out, 0, one * other + vector.shift(one, 2) - vector.last(other))

    values, out = rng.random(19, np.float32), vector.aligned_zeros((16,), np.float32)
    compute(values, out)
    assert out.ctypes.data % vector.BYTES == 0
    np.testing.assert_array_equal(out, values[:16] * values[3:] + np.pad(values[:14], (2, 0)) - values[18])


def test_bytes_saturate_and_compare_without_sign():
    @numba.njit
    def small_when_doubled(values):
        lanes = vector.lanes_below(vector.load(values, 0) + vector.load(values, 0), vector.splat(np.uint8(128)))
        return lanes, vector.count_bits(lanes), vector.lowest_bit(lanes)

    values = np.full(64, 130, np.uint8)  # would wrap to 4
    values[[5, 9, 63]] = 63, 64, 0
    assert small_when_doubled(values) == (2**5 + 2**63, 2, 5)
