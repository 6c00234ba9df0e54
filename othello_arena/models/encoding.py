"""Positions and moves as a convolutional network sees them."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Game
from othello_arena.games.rules import CELLS, Boards, Rules, legal
from othello_arena.jit.compiler import kernel

PLANES = 3
"""The mover's discs, the other side's, and where the mover may play."""
LEGAL_PLANE = 2


def cell_planes(game: Game, boards: Boards) -> NDArray[np.bool_]:
    """By position, plane and cell."""
    words = np.empty((len(boards), PLANES), np.uint64)
    _fill(game.rules, boards, words)
    bits = np.unpackbits(words.astype("<u8").view(np.uint8), bitorder="little")
    return bits.view(np.bool_).reshape(len(boards), PLANES, CELLS)


def as_images(game: Game, planes: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """By position, plane, row and column, as the board is drawn."""
    return planes.take(game.cells, axis=2).reshape(len(planes), PLANES, game.rows, game.columns)


def action_count(game: Game) -> int:
    return int(actions(game).max()) + 1


@cache
def actions(game: Game) -> NDArray[np.intp]:
    """By cell, the network's output for a move there: one for each column in Connect."""
    outputs = np.zeros(CELLS, np.intp)
    for number, cell in enumerate(game.cells):
        outputs[cell] = number % game.columns if game.family == "connect" else number
    return outputs


@kernel
def _fill(rules: Rules, boards: Boards, words: NDArray[np.uint64]) -> None:
    for row in range(len(boards)):
        me, opp = boards[row, 0], boards[row, 1]
        words[row, 0], words[row, 1], words[row, LEGAL_PLANE] = me, opp, legal(rules, me, opp)
