import numpy as np
import pytest

from othello_arena.jit.compiler import kernel
from othello_arena.jit.vector import (
    clip,
    concatenate,
    convert,
    dot_pairs,
    load,
    store,
    total,
    where_between,
    window,
)


@kernel
def lane_by_lane(left, right, out):
    a, b = load(left, 0, 16), load(right, 0, 16)
    store(out, 0, a + b)
    store(out, 16, a - b)
    store(out, 32, a * b)
    store(out, 48, a * 3 + 1)
    store(out, 64, clip(a, -100, 5000))
    store(out, 80, where_between(b, a, -100, 5000))
    store(out, 96, window(a, 5, 16))
    store(out, 112, concatenate(window(b, 8, 8), window(load(left, 1, 2), 0, 8)))
    return total(load(left, 0, 2))


@pytest.mark.parametrize("dtype", [np.int16, np.float32])
def test_vectors_compute_as_numpy_does(dtype, rng):
    a, b = rng.integers(-(2**15), 2**15, (2, 16)).astype(dtype)
    a[:4], out = (-100, 5000, -99, 4999), np.zeros((8, 16), dtype)
    assert lane_by_lane(a, b, out) == 4900
    between = np.where((a > -100) & (a < 5000), b, 0)
    moved = np.roll(a, -5), [*b[8:], *np.tile(a[1:3], 4)]
    np.testing.assert_equal(
        out, np.array([a + b, a - b, a * b, a * 3 + 1, a.clip(-100, 5000), between, *moved])
    )


@kernel
def change_type(floats, words, out):
    lanes = load(words, 0, 8)
    store(out, 0, convert(load(floats, 0, 8), np.int32))
    store(out, 8, convert(lanes >> 4, np.int32))
    store(out, 16, convert(convert(lanes, np.uint16) >> 4, np.int32))
    store(out, 24, convert(convert(lanes, np.int8), np.int32))
    return total(dot_pairs(lanes, window(lanes, 1, 8)))


def test_conversions_round_to_even_and_extend_by_sign():
    floats = np.array([0.5, 1.5, 2.5, -0.5, -1.5, 0.51, -7.49, 127], np.float32)
    words, out = (
        np.array([-32768, 32767, -1, 0, 16, 255, -300, 9], np.int16),
        np.zeros((4, 8), "i4"),
    )
    assert change_type(floats, words, out) == words.astype(int) @ np.roll(words, -1)
    assert out[0].tolist() == [0, 2, 2, 0, -2, 1, -7, 127]
    np.testing.assert_equal(
        out[1:], [words >> 4, words.view(np.uint16) >> 4, words.astype(np.int8)]
    )
