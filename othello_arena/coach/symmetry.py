"""The rotations and reflections of a board, as maps of its cells."""

from functools import cache
from typing import NamedTuple

from othello_arena.games.game import Game, Move, Position
from othello_arena.games.rules import PASS
from othello_arena.jit.bitboard import cells_of


class Symmetry(NamedTuple):
    moves: dict[Move, Move]
    """The image of each cell, and of a pass."""

    def image(self, position: Position) -> Position:
        me, opp = (sum(1 << self.moves[cell] for cell in cells_of(one)) for one in position[:2])
        return Position(me, opp, position.side)


@cache
def symmetries(game: Game) -> tuple[Symmetry, ...]:
    """List the symmetries of the rules, the identity first."""
    images = zip(*(game.symmetric_places(*game.locate(cell)) for cell in game.cells), strict=True)
    return tuple(
        Symmetry(
            {cell: game.cell_at(*place) for cell, place in zip(game.cells, places, strict=True)}
            | {PASS: PASS}
        )
        for places in images
    )
