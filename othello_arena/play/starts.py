"""Handicap starts and balanced openings."""

import numpy as np

from othello_arena.arena.start_lines import balanced_lines
from othello_arena.games.game import Game, Move, Position, Side
from othello_arena.games.notation import move_words, replay


def with_corners(game: Game, corners: int, side: Side) -> Position:
    """Return the starting position with that many handicap discs for `side`."""
    given = sum(1 << cell for cell in game.handicap_cells[:corners])
    me, opp, mover = game.start
    return Position(me | given, opp, mover) if side == mover else Position(me, opp | given, mover)


def balanced_opening(game: Game, rng: np.random.Generator) -> tuple[Move, ...]:
    lines = balanced_lines(game)
    return replay(game, game.start, move_words(game, lines[rng.integers(len(lines))])).moves
