"""A board as an RGB array, drawn with NumPy alone, so that it needs no window or display."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.board import Board

type Colour = tuple[int, int, int]
type Pixels = NDArray[np.uint8]

CELL = 64
"""Pixels. Video encoders want a multiple of 16."""
RADIUS = 0.41 * CELL


class Palette(NamedTuple):
    board: Colour
    lines: Colour
    empty: Colour
    first: Colour
    second: Colour


FELT, BLUE = (26, 122, 80), (40, 94, 212)
PALETTES = {
    "othello": Palette(FELT, (13, 70, 46), FELT, (27, 29, 35), (238, 237, 231)),
    "connect": Palette(BLUE, BLUE, (13, 19, 36), (232, 68, 62), (250, 200, 56)),
}


def picture(board: Board) -> Pixels:
    """Return [y, x, 3] for a board that the first player sees as its own."""
    cells = _tiles(PALETTES[board.game.family])[board.grid]
    return cells.swapaxes(1, 2).reshape(board.game.rows * CELL, board.game.columns * CELL, 3)


@cache
def _tiles(palette: Palette) -> Pixels:
    """An empty cell, the first player's and the second's, so that `Board.grid` indexes them."""
    background = np.full((CELL, CELL, 3), palette.lines)
    background[1:-1, 1:-1] = palette.board
    offsets = np.arange(CELL) - (CELL - 1) / 2
    coverage = np.clip(RADIUS - np.hypot.outer(offsets, offsets), 0, 1)[..., None]
    discs = np.array([palette.empty, palette.first, palette.second])[:, None, None]
    tiles: Pixels = (background + coverage * (discs - background)).round().astype(np.uint8)
    return tiles
