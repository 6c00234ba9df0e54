"""A series of games between two players."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.arena.lockstep import Lockstep
from othello_arena.arena.openings import Openings, starting_positions
from othello_arena.games.game import Game
from othello_arena.games.rules import Boards
from othello_arena.jit.cancel import Cancel
from othello_arena.players.player import Player

BATCH = 8192
"""Games at a time: enough to hide Python's share, few enough to stay in the processor's cache."""


class Tally(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @classmethod
    def of(cls, scores: NDArray[np.int8]) -> "Tally":
        return cls(int((scores > 0).sum()), int((scores == 0).sum()), int((scores < 0).sum()))

    @classmethod
    def of_game(cls, winner: int | None, side: int) -> "Tally":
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

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))


def play_match(
    game: Game,
    players: tuple[Player, Player],
    games: int,
    rng: np.random.Generator,
    cancel: Cancel,
    openings: Openings | None = None,
) -> Tally:
    """From the first player's side, who moves first in every other game.

    Each pair of games shares an opening. By default that is the usual start if a player is
    unpredictable; two others would only replay a few games from there, and get distinct ones.
    """
    if openings is None:
        openings = "start" if any(player.unpredictable for player in players) else "distinct"
    totals = np.zeros(3, np.int64)
    for played in range(0, games, BATCH):
        count = min(BATCH, games - played)
        starts = starting_positions(game, openings, (count + 1) // 2, rng).repeat(2, 0)[:count]
        totals += Tally.of(play_out(game, players, starts, rng, cancel))
    return Tally(*totals.tolist())


def play_out(
    game: Game,
    players: tuple[Player, Player],
    starts: Boards,
    rng: np.random.Generator,
    cancel: Cancel,
) -> NDArray[np.int8]:
    """The first player's final scores. It is to move in the starts of even index."""
    games = Lockstep(game, starts.copy(), (np.arange(len(starts)) % 2).astype(np.int8))
    while games.ask(0, players[0], rng, cancel) | games.ask(1, players[1], rng, cancel):
        pass
    return games.scores
