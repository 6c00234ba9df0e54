"""Random numbers inside kernels: SplitMix64, seeded from the caller's NumPy generator.

Only the high 32 bits are used, so the last xorshift is left out. See Steele, Lea and Flood, "Fast
splittable pseudorandom number generators" (2014).
"""

import numpy as np
from numpy.typing import NDArray

from othello_arena.jit.bitboard import U64, Bitboard, i64, nth_cell, popcount, u64
from othello_arena.jit.compiler import inline

type RngState = NDArray[np.uint64]


def seed_rng(rng: np.random.Generator) -> RngState:
    return rng.bit_generator.random_raw(1)


@inline
def next_u32(rng_state: RngState) -> U64:
    rng_state[0] += u64(0x9E3779B97F4A7C15)
    word = u64(rng_state[0])
    word = (word ^ (word >> 30)) * u64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> 27)) * u64(0x94D049BB133111EB)
    return word >> 32


@inline
def uniform(rng_state: RngState) -> float:
    """Draw a float from [0, 1)."""
    return i64(next_u32(rng_state)) * 2.0**-32


@inline
def random_cell(cells: Bitboard, rng_state: RngState) -> int:
    """Draw one of the cells uniformly."""
    return nth_cell(cells, i64((next_u32(rng_state) * u64(popcount(cells))) >> 32))
