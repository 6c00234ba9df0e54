"""Input planes and action indices for convolutional networks."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Game
from othello_arena.games.rules import CELLS, Boards, Rules, legal
from othello_arena.jit.bitboard import bit
from othello_arena.jit.compiler import kernel

PLANES = 3
"""The discs of the side to move, the other side's discs, and the legal moves."""
LEGAL_PLANE = 2


def encode(game: Game, boards: Boards, length: int = 0) -> NDArray[np.bool_]:
    """Return [position, plane, row, column] as the board is drawn, zero-padded to `length`."""
    # In memory the planes come last, which is how convolutions run fastest.
    images = np.zeros((max(length, len(boards)), game.rows, game.columns, PLANES), np.bool_)
    _fill(
        game.rules, boards, drawn_cells(game), images.reshape(len(images), len(game.cells), PLANES)
    )
    return images.transpose(0, 3, 1, 2)


def legal_cells(game: Game, boards: Boards) -> NDArray[np.bool_]:
    """Return the legal-move mask, [position, cell]."""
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
    """Return `game.action` as an array indexed by cell."""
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
        for index in range(len(cells)):
            disc = bit(cells[index])
            images[row, index, 0], images[row, index, 1] = me & disc, opp & disc
            images[row, index, LEGAL_PLANE] = moves & disc
