"""Positions and moves as a convolutional network sees them."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Game
from othello_arena.games.rules import CELLS, Boards, Rules, legal
from othello_arena.jit.bitboard import bit
from othello_arena.jit.compiler import kernel

PLANES = 3
"""The mover's discs, the other side's, and where the mover may play."""
LEGAL_PLANE = 2


def encode(game: Game, boards: Boards, length: int = 0) -> NDArray[np.bool_]:
    """By position, plane, row and column, as the board is drawn; with blanks up to `length`."""
    # In memory the planes come last, which is how convolutions run fastest.
    images = np.zeros((max(length, len(boards)), game.rows, game.columns, PLANES), np.bool_)
    _fill(
        game.rules, boards, drawn_cells(game), images.reshape(len(images), len(game.cells), PLANES)
    )
    return images.transpose(0, 3, 1, 2)


def legal_cells(game: Game, boards: Boards) -> NDArray[np.bool_]:
    """By position and cell."""
    allowed = np.zeros((len(boards), CELLS), np.bool_)
    plane = encode(game, boards)[:, LEGAL_PLANE]
    allowed[:, drawn_cells(game)] = plane.reshape(len(boards), len(game.cells))
    return allowed


@cache
def drawn_cells(game: Game) -> NDArray[np.uint8]:
    return np.array(game.cells, np.uint8)


def action_count(game: Game) -> int:
    return int(actions(game).max()) + 1


@cache
def actions(game: Game) -> NDArray[np.intp]:
    """By cell, the network's output for a move there: one for each column in Connect."""
    outputs = np.zeros(CELLS, np.intp)
    outputs[list(game.cells)] = [game.action(cell) for cell in game.cells]
    return outputs


@kernel
def _fill(
    rules: Rules, boards: Boards, cells: NDArray[np.uint8], images: NDArray[np.bool_]
) -> None:
    for row in range(len(boards)):
        me, opp = boards[row, 0], boards[row, 1]
        moves = legal(rules, me, opp)
        for place in range(len(cells)):
            disc = bit(cells[place])
            images[row, place, 0], images[row, place, 1] = me & disc, opp & disc
            images[row, place, LEGAL_PLANE] = moves & disc
