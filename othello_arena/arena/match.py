"""A series of games between two players."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.arena.batch import GameBatch
from othello_arena.arena.start_lines import Openings, starting_positions
from othello_arena.games.game import Game
from othello_arena.jit.cancel import Cancel
from othello_arena.players.player import Player

BATCH = 8192
"""Games at a time: enough to hide Python's share, few enough to stay in the processor's cache."""


class Tally(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @classmethod
    def of(cls, scores: NDArray[np.int8]) -> Tally:
        return cls(int((scores > 0).sum()), int((scores == 0).sum()), int((scores < 0).sum()))

    @classmethod
    def of_game(cls, winner: int | None, side: int) -> Tally:
        return cls(int(winner == side), int(winner is None), int(winner == 1 - side))

    @property
    def games(self) -> int:
        return sum(self)

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def share(self) -> float:
        """Of the points."""
        return self.points / max(self.games, 1)

    def plus(self, other: Tally) -> Tally:
        return Tally(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))


def usual_openings(players: tuple[Player, Player]) -> Openings:
    """Unless one is unpredictable, two players would only replay a few games from the start."""
    return "start" if any(player.unpredictable for player in players) else "distinct"


def play_match(
    game: Game,
    players: tuple[Player, Player],
    games: int,
    rng: np.random.Generator,
    cancel: Cancel,
    openings: Openings | None = None,
    report: Callable[[float], None] = lambda _fraction: None,
) -> Tally:
    """From the first player's side, who moves first in every other game.

    Each pair of games shares an opening. `report` is told roughly what fraction is done.
    """
    openings, tally = openings or usual_openings(players), Tally()
    for played in range(0, games, BATCH):
        count = min(BATCH, games - played)
        starts = starting_positions(game, openings, (count + 1) // 2, rng).repeat(2, 0)[:count]
        batch = GameBatch(game, starts)
        for ply in batch.play_on(players, rng, cancel):
            report((played + count * min(ply / len(game.cells), 1)) / games)
        tally = tally.plus(Tally.of(batch.scores))
    return tally
