"""A game as it travels between programs."""

from typing import NamedTuple

from othello_arena.games.game import Game, Move, Position


class Record(NamedTuple):
    game: Game
    start: Position
    moves: tuple[Move, ...] = ()
    """Legal from `start`, passes included."""
