"""Random numbers inside kernels: SplitMix64, seeded from the caller's NumPy generator."""

import numpy as np
from numpy.typing import NDArray

from othello_arena.jit.bitboard import Bits, count, i64, nth_cell, u64
from othello_arena.jit.compiler import inline

type Dice = NDArray[np.uint64]


def new_dice(rng: np.random.Generator) -> Dice:
    return rng.bit_generator.random_raw(1)


@inline
def roll(dice: Dice) -> Bits:
    """32 random bits."""
    dice[0] += u64(0x9E3779B97F4A7C15)
    word = u64(dice[0])
    word = (word ^ (word >> 30)) * u64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> 27)) * u64(0x94D049BB133111EB)
    return word >> 32


@inline
def uniform(dice: Dice) -> float:
    return i64(roll(dice)) * 2.0**-32


@inline
def random_cell(cells: Bits, dice: Dice) -> int:
    return nth_cell(cells, i64((roll(dice) * u64(count(cells))) >> 32))
