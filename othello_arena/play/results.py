"""A person's games against programs, from the person's side."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from othello_arena.arena.match import Tally
from othello_arena.games.game import GAMES
from othello_arena.players.registry import HUMAN
from othello_arena.storage.history import FinishedGame
from othello_arena.storage.saved_game import SavedGame


class GameResult(NamedTuple):
    finished_at: float
    """Unix time."""
    saved: SavedGame
    side: int
    """The person's seat."""
    opponent_rating: float | None
    """At the time, if it was recorded."""

    @property
    def opponent(self) -> str:
        return self.saved.seats[1 - self.side]

    @property
    def tally(self) -> Tally:
        return Tally.of_game(self.saved.winner, self.side)

    @property
    def even(self) -> bool:
        """Whether it had no handicap."""
        return not self.saved.set_up


def results_of(games: Iterable[FinishedGame]) -> list[GameResult]:
    """List the games between a person and a program, less practice."""
    return [
        GameResult(finished_at, saved, saved.seats.index(HUMAN), opponent_rating)
        for _row_id, finished_at, saved, opponent_rating in games
        if saved.seats.count(HUMAN) == 1 and not saved.practice
    ]


def was_contested(saved: SavedGame) -> bool:
    """Whether a finished game had no handicap, was not practice and was not given up early."""
    long_enough = len(saved.moves) - saved.opening > len(GAMES[saved.game].cells) // 2
    return not (saved.set_up or saved.practice) and (saved.termination == "finished" or long_enough)


def windows[T](games: Sequence[T], length: int, count: int) -> list[Sequence[T]]:
    """Take at most `count` runs of the last `length` games, at even steps and up to the newest."""
    ends = np.linspace(len(games), 1, min(count, len(games))).round().astype(int)
    return [games[max(end - length, 0) : end] for end in ends[::-1]]
